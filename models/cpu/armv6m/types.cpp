#include "eccvp/models/cpu/armv6m/types.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "eccvp/models/cpu/armv6m/core.hpp"
#include "eccvp/models/cpu/module/processor_type.hpp"

namespace eccvp::armv6m {
namespace {

ComponentType variant(std::string type, std::string summary, const TimingOptions& timing) {
  std::vector<std::string> features;
  if (timing.mulacc) features.emplace_back("mulacc");
  return processor_type(
      std::move(type), std::move(summary), architecture(), std::move(features),
      {
          Parameter::number("vector_table", "Where the vector table is after reset", 0, 0, 0xFFFFFF00),
          Parameter::flag("semihosting", "Whether BKPT 0xAB calls the host, rather than faulting", true),
          Parameter::flag("slow_pop_return", "Whether a POP that loads the PC takes a cycle more", false),
      },
      [timing](const std::string& name, Board& board, const Settings& settings) {
        Options options{timing, static_cast<Address>(settings.number("vector_table")), settings.flag("semihosting")};
        options.timing.slow_pop_return = settings.flag("slow_pop_return");
        if (options.vector_table % 256 != 0) {
          throw std::invalid_argument(
              fmt::format("vector_table is {:#x}, but must be a multiple of 256", options.vector_table));
        }
        return std::make_unique<Core>(name, board, options);
      });
}

}  // namespace

std::vector<ComponentType> component_types() {
  return {
      variant("cortex-m0plus", "32-bit ARMv6-M core with the Cortex-M0+'s timing and one-cycle multiplier", {}),
      variant("cortex-m0plus-serial", "Cortex-M0+ with the small 32-cycle multiplier", {/*multiply_cycles=*/32}),
      variant("cortex-m0plus-ise", "Cortex-M0+ with a one-cycle 32x32-bit multiply-accumulate",
              {/*multiply_cycles=*/1, /*mulacc=*/true}),
  };
}

}  // namespace eccvp::armv6m
