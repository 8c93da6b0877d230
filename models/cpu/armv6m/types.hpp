#pragma once

#include <vector>

#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp::armv6m {

/// The Cortex-M0+ with either multiplier, and with the multiply-accumulate extension.
std::vector<ComponentType> component_types();

}  // namespace eccvp::armv6m
