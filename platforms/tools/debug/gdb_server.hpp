#pragma once

#include <cstdint>
#include <functional>

#include "eccvp/platforms/run/simulation.hpp"

namespace eccvp {

/// Takes the place of `Simulation::run()`: holds the processor at reset, and runs it as debuggers on a loopback port
/// ask, one at a time, until the board has stopped for good. A debugger that detaches lets it run on; after one that
/// merely goes away, it waits for the next.
///
/// `listening` is given the port once debuggers can connect. The board's `on_progress` is also called while it waits,
/// and may stop the board. Throws InputError if the port cannot be had.
void serve_gdb(Simulation& simulation, std::uint16_t port, const std::function<void(std::uint16_t)>& listening);

}  // namespace eccvp
