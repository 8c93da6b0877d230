#include "eccvp/platforms/run/verdict.hpp"

#include <fmt/format.h>

namespace eccvp {

std::string describe_pc(Address pc, const std::string& symbol) {
  return symbol.empty() ? fmt::format("PC {:#x}", pc) : fmt::format("PC {:#x} ({})", pc, symbol);
}

std::string stop_failure(const Result& result) {
  const Stop& stop = result.stop;
  const std::string place = describe_pc(stop.pc, result.stop_symbol);
  switch (stop.reason) {
    case StopReason::exit: return stop.code == 0 ? "" : fmt::format("the firmware exited with code {}", stop.code);
    case StopReason::halt: return {};
    case StopReason::rejected: return "rejected: " + rejection_reason(static_cast<unsigned>(stop.code));
    case StopReason::limit:
      return fmt::format("still running at {} after {} cycles{}{}; --max-cycles sets this limit", place, result.cycles,
                         stop.cause.empty() ? "" : ", ", stop.cause);
    default:
      return fmt::format("{} at {}{}{}", name_of(stop.reason), place, stop.cause.empty() ? "" : ": ", stop.cause);
  }
}

}  // namespace eccvp
