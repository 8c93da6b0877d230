#pragma once

#include <vector>

#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp::msp430 {

/// The MSP430 of series 1, and its variant with MULACC.
std::vector<ComponentType> component_types();

}  // namespace eccvp::msp430
