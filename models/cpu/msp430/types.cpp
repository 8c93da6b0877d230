#include "eccvp/models/cpu/msp430/types.hpp"

#include "eccvp/models/cpu/module/processor_type.hpp"
#include "eccvp/models/cpu/msp430/core.hpp"
#include "eccvp/models/cpu/msp430/timing.hpp"

namespace eccvp::msp430 {
namespace {

std::unique_ptr<Processor> stock_core(const std::string& name, Board& board, const Settings& /*settings*/) {
  return std::make_unique<Core>(name, board, stock_timing());
}

std::unique_ptr<Processor> extended_core(const std::string& name, Board& board, const Settings& /*settings*/) {
  auto core = std::make_unique<Core>(name, board, extended_timing());
  core->add_mulacc();
  return core;
}

}  // namespace

std::vector<ComponentType> component_types() {
  return {processor_type("msp430", "16-bit MSP430 core of series 1", architecture(), {}, {}, stock_core),
          processor_type("msp430-ise", "MSP430 core with MULACC, and shorter moves, jumps, pushes and calls",
                         architecture(), {"mulacc"}, {}, extended_core)};
}

}  // namespace eccvp::msp430
