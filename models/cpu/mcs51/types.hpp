#pragma once

#include <vector>

#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp::mcs51 {

/// The 8051 and its variants.
std::vector<ComponentType> component_types();

}  // namespace eccvp::mcs51
