#pragma once

#include <vector>

#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp {

/// For each standard part, the peripherals with which benchmarks print, time themselves and sleep. They share
/// registers, so they are one component. With a base of 0, its registers lie where the data sheet has them.
std::vector<ComponentType> peripheral_types();

}  // namespace eccvp
