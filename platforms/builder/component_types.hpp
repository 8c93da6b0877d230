#pragma once

#include <vector>

#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp {

/// Every type that a configuration can name.
const std::vector<ComponentType>& component_types();

}  // namespace eccvp
