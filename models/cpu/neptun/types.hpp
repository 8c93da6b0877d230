#pragma once

#include <vector>

#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp::neptun {

/// Neptun, with or without its integer multiplier.
std::vector<ComponentType> component_types();

}  // namespace eccvp::neptun
