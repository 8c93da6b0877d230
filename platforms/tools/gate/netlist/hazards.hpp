#pragma once

#include "eccvp/platforms/tools/gate/netlist/timed_netlist.hpp"

namespace eccvp::gate {

/// Whether the netlist's structure keeps all glitches from its clocks, clears and presets, and the clock from its data.
/// Then what it stores does not depend on its delays, for as long as no clear or preset acts.
bool is_free_of_hazards(const TimedNetlist& timed_netlist);

}  // namespace eccvp::gate
