#include "eccvp/platforms/tools/trace/vcd_writer.hpp"

#include <utility>

#include <fmt/format.h>

namespace eccvp {

VcdWriter::VcdWriter(const std::filesystem::path& file, double clock_hz) : file_(file), period_ps_(1e12 / clock_hz) {
  file_.write("$version eccvp $end\n$timescale 1 ps $end\n");
}

VcdWriter::Signal VcdWriter::declare(const std::string& scope, const std::string& name, unsigned bits) {
  if (scope != scope_)
    file_.write(fmt::format("{}$scope module {} $end\n", scope_.empty() ? "" : "$upscope $end\n", scope));
  scope_ = scope;
  constexpr std::size_t letters = 26;
  std::string code;
  for (std::size_t rest = signals_.size(); code.empty() || rest != 0; rest /= letters) {
    code += static_cast<char>('A' + rest % letters);
  }
  file_.write(fmt::format("$var {} {} {} {} $end\n", bits == 0 ? "real" : "wire", bits == 0 ? 64 : bits, code, name));
  signals_.push_back({bits, code});
  return signals_.size() - 1;
}

void VcdWriter::at(Cycles cycle) {
  if (cycle <= now_) return;
  write_changes();
  now_ = cycle;
}

void VcdWriter::write_changes() {
  if (std::exchange(declaring_, false)) file_.write("$upscope $end\n$enddefinitions $end\n");
  std::string changes;
  for (Variable& signal : signals_) {
    if (!signal.value || signal.value == signal.written) continue;
    signal.written = signal.value;
    if (signal.bits == 0) {
      changes += fmt::format("r{:.6g} {}\n", *signal.value, signal.code);
    } else {
      const auto bits = static_cast<std::uint32_t>(*signal.value);
      changes +=
          signal.bits == 1 ? fmt::format("{}{}\n", bits, signal.code) : fmt::format("b{:b} {}\n", bits, signal.code);
    }
  }
  if (!changes.empty()) file_.write(fmt::format("#{:.0f}\n{}", static_cast<double>(now_) * period_ps_, changes));
}

void VcdWriter::commit() {
  write_changes();
  file_.commit();
}

}  // namespace eccvp
