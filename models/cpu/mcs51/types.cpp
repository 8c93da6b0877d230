#include "eccvp/models/cpu/mcs51/types.hpp"

#include <utility>

#include "eccvp/models/cpu/mcs51/core.hpp"
#include "eccvp/models/cpu/mcs51/timing.hpp"
#include "eccvp/models/cpu/module/processor_type.hpp"

namespace eccvp::mcs51 {
namespace {

ComponentType variant(std::string name, std::string summary, engine::TimingTable (*timings)(), Extensions extensions) {
  // Firmware that uses MOVX @Ri needs one of these two.
  std::vector<std::string> features{extensions.cc1010 ? "mpage" : "p2-page"};
  if (extensions.cc1010) features.emplace_back("dual-dptr");
  if (extensions.extended_carry) features.emplace_back("extended-carry");
  return processor_type(std::move(name), std::move(summary), architecture(), std::move(features), {},
                        [=](const std::string& instance, Board& board, const Settings& /*settings*/) {
                          return std::make_unique<Core>(instance, board, timings(), extensions);
                        });
}

}  // namespace

std::vector<ComponentType> component_types() {
  return {
      variant("i8051", "8051 core with Intel's 12 clocks a machine cycle", intel_timing, {}),
      variant("cc1010", "8051 core of the CC1010: 4 clocks a machine cycle, and a second DPTR", four_clock_timing,
              {/*cc1010=*/true}),
      variant("cc1010-exc", "The CC1010's core with the extended-carry MULACC", four_clock_timing,
              {/*cc1010=*/true, /*extended_carry=*/true}),
      variant("dalton8051", "8051 core with the Dalton model's 17 clocks an instruction", dalton_timing, {}),
  };
}

}  // namespace eccvp::mcs51
