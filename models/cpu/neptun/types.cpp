#include "eccvp/models/cpu/neptun/types.hpp"

#include "eccvp/models/cpu/module/processor_type.hpp"
#include "eccvp/models/cpu/neptun/core.hpp"
#include "eccvp/models/cpu/neptun/timing.hpp"

namespace eccvp::neptun {

std::vector<ComponentType> component_types() {
  return {
      processor_type("neptun", "16-bit ECC processor with a carry-less MAC and B-163 reduction", architecture(), {},
                     {Parameter::flag(timing::integer_class, "The 8-bit integer multiplier, which ECDSA needs", true)},
                     [](const std::string& name, Board& board, const Settings& settings) {
                       return std::make_unique<Core>(name, board, settings.flag(timing::integer_class));
                     })};
}

}  // namespace eccvp::neptun
