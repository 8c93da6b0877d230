#pragma once

#include "eccvp/models/common/cycles.hpp"

namespace eccvp {

/// A lazy device that is an initiator too, such as a DMA unit. It makes its accesses late, each stamped with its own
/// cycle, when someone else is about to notice them.
class BusAgent {
 public:
  virtual ~BusAgent() = default;

  /// Makes every access that begins before `now`. Returns the cycle from which the last one leaves the bus free.
  virtual Cycles catch_up(Cycles now) = 0;

  /// Another initiator has the bus until just before this cycle.
  virtual void yield_until(Cycles cycle) = 0;

  /// A cycle before which its work cannot end. It is after `now` exactly if the agent is busy then.
  virtual Cycles busy_until(Cycles now) = 0;
};

}  // namespace eccvp
