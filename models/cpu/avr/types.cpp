#include "eccvp/models/cpu/avr/types.hpp"

#include "eccvp/models/cpu/avr/core.hpp"
#include "eccvp/models/cpu/avr/timing.hpp"
#include "eccvp/models/cpu/module/processor_type.hpp"

namespace eccvp::avr {

std::vector<ComponentType> component_types() {
  return {processor_type("atmega128", "8-bit AVR core with the ATmega128's timing", architecture(), {}, {},
                         [](const std::string& name, Board& board, const Settings& /*settings*/) {
                           return std::make_unique<Core>(name, board, stock_timing());
                         })};
}

}  // namespace eccvp::avr
