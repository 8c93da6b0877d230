#pragma once

#include "eccvp/models/cpu/engine/timing.hpp"

namespace eccvp::mcs51 {

namespace timing {

/// "Short" is one byte, "operand" has a second one, and "long" a third.
enum Id : engine::TimingId {
  alu_short,
  alu_operand,
  alu_long,
  increment_pointer,
  multiply,
  mulacc,
  move_short,
  move_operand,
  move_register_direct,
  move_long,
  move_code,
  stack,
  bit_short,
  bit_operand,
  bit_logic,
  branch,
  branch_long,
  call,
  call_long,
  interrupt,
  move_external,  ///< The first of eight: one for each stretch.
};

}  // namespace timing

/// Intel's, at 12 clocks a machine cycle.
engine::TimingTable intel_timing();

/// The CC1010's, at 4 clocks a machine cycle.
engine::TimingTable four_clock_timing();

/// The Dalton core's, at 17 clocks an instruction.
engine::TimingTable dalton_timing();

}  // namespace eccvp::mcs51
