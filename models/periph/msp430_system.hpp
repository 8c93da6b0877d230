#pragma once

#include "eccvp/models/periph/count.hpp"
#include "eccvp/models/periph/peripheral.hpp"

namespace eccvp {

/// What the MSP430F1611's peripherals have in common: two clocks, and registers in which each has a bit.
struct Msp430System {
  static constexpr TickRate smclk{1, 1};
  TickRate aclk;
  Register& enables;  ///< IE1
  Register& flags;    ///< IFG1
  Register& modules;  ///< ME1
};

}  // namespace eccvp
