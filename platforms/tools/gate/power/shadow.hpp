#pragma once

#include <string>
#include <vector>

#include "eccvp/platforms/tools/gate/power/probe.hpp"

namespace eccvp::gate {

/// A netlist in step with the Verilated block that it was made from, for those who look at its nets in every cycle.
class Shadow {
 public:
  /// Throws InputError if the block lacks one of the netlist's ports.
  Shadow(const rtl::Block& block, const TimedNetlist& timed_netlist, const Simulator::Options& options)
      : simulator_(timed_netlist, options), probe_(block, timed_netlist.netlist()), pins_(probe_.width()) {}

  /// Runs the cycle that the block's input pins show. One that is not timed has no energy.
  Energy follow(bool timed) {
    probe_.sample(pins_.data());
    probe_.drive(simulator_, pins_.data());
    return simulator_.cycle(timed);
  }

  /// The first output on which the two then differ, for a message; empty if there is none.
  std::string difference() const { return probe_.difference(simulator_, pins_.data()); }

  const Simulator& simulator() const { return simulator_; }

 private:
  Simulator simulator_;
  Probe probe_;
  std::vector<std::uint64_t> pins_;
};

}  // namespace eccvp::gate
