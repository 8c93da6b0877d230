#pragma once

#include <vector>

#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp {

/// What stands in for the registers of a real part that have no model.
///
/// `unmodelled` fills the gaps in a range of addresses: each register there reads as it was written, with one warning.
/// `stub` is one register with a reset value and forced bits, such as the "clock ready" that start-up code waits for.
std::vector<ComponentType> placeholder_types();

}  // namespace eccvp
