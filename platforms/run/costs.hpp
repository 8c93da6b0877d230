#pragma once

#include "eccvp/platforms/builder/loader.hpp"
#include "eccvp/platforms/energy/technology.hpp"
#include "eccvp/platforms/image/symbol_table.hpp"
#include "eccvp/platforms/report/result.hpp"

namespace eccvp {

/// The components that cost something, the processor first, with their prices for the memory used so far.
std::vector<ComponentCost> priced_components(Platform& platform, const Footprint& footprint,
                                             const Technology& technology, bool fit_by_default);

/// Fills in the memory use and the priced profile of a platform that has stopped.
/// `fit_by_default` holds for the memories whose configuration has no "fit".
void add_costs(Result& result, Platform& platform, const Footprint& footprint, const SymbolTable& symbols,
               const Technology& technology, bool fit_by_default);

}  // namespace eccvp
