#pragma once

#include "eccvp/platforms/builder/loader.hpp"
#include "eccvp/platforms/energy/technology.hpp"
#include "eccvp/platforms/report/result.hpp"

namespace eccvp {

/// The components that cost something, the processor first, with their prices for the memory used so far.
std::vector<ComponentCost> priced_components(Platform& platform, const Footprint& footprint,
                                             const Technology& technology, bool fit_by_default);

/// Fills in the memory use of a platform that has stopped.
/// `fit_by_default` holds for the memories whose configuration has no "fit".
void add_memory_use(Result& result, Platform& platform, const Footprint& footprint, bool fit_by_default);

}  // namespace eccvp
