#include "eccvp/models/cpu/avr/types.hpp"

#include "eccvp/models/cpu/avr/core.hpp"
#include "eccvp/models/cpu/avr/timing.hpp"
#include "eccvp/models/cpu/module/processor_type.hpp"

namespace eccvp::avr {
namespace {

ComponentType variant(const char* name, const char* summary, engine::TimingTable (*timing)(), Unit unit = no_unit,
                      std::vector<std::string> features = {}) {
  return processor_type(name, summary, architecture(), std::move(features), {},
                        [timing, unit](const std::string& instance, Board& board, const Settings& /*settings*/) {
                          return std::make_unique<Core>(instance, board, timing(), unit);
                        });
}

}  // namespace

std::vector<ComponentType> component_types() {
  return {
      variant("atmega128", "8-bit AVR core with the ATmega128's timing", stock_timing),
      variant("atmega128-fast", "ATmega128 with one-cycle loads, stores and multiplications", fast_timing),
      variant("atmega128-ise", "Fast ATmega128 with an 8-bit MULACC", fast_timing, mulacc_unit, {"mulacc"}),
      variant("atmega128-mac32", "Fast ATmega128 with a 32x4-bit MAC unit", fast_timing, mac32_unit, {"mac32"}),
      variant("atmega128-exc", "ATmega128 with an extended-carry MULACC", stock_timing, extended_carry_unit,
              {"extended-carry"}),
  };
}

}  // namespace eccvp::avr
