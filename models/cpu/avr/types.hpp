#pragma once

#include <vector>

#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp::avr {

/// The ATmega128 and its variants.
std::vector<ComponentType> component_types();

}  // namespace eccvp::avr
