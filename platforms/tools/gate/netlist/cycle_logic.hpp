#pragma once

#include <optional>
#include <vector>

#include "eccvp/platforms/tools/gate/netlist/lane_logic.hpp"
#include "eccvp/platforms/tools/gate/netlist/timed_netlist.hpp"

namespace eccvp::gate {

/// What a netlist does in a batch of cycles, cut open at its flip-flops. A signal is a value at the end of each cycle.
struct CycleLogic {
  using Signal = LaneLogic::Signal;

  struct Bit {
    std::size_t instance;
    Signal given;   ///< an input. For a flip-flop, what the logic reads from it; for a latch, only lane 0 counts
    Signal stored;  ///< what it comes to hold, if it starts as in lane 0 of `given`
  };

  LaneLogic logic;
  std::vector<std::vector<Signal>> ports;  ///< the bits of each of the netlist's; none for the clock
  std::vector<Bit> flip_flops, latches;    ///< clock gates are among the latches
  Signal forced;                           ///< a clear or a preset acts, which `stored` leaves out
};

/// Nothing if the netlist has hazards, or a loop with no flip-flop in it.
std::optional<CycleLogic> cycle_logic_of(const TimedNetlist& timed_netlist);

}  // namespace eccvp::gate
