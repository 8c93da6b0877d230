#pragma once

#include "eccvp/models/cpu/engine/timing.hpp"

namespace eccvp::msp430 {

namespace timing {

/// How an instruction comes by its source operand: the rows of the manual's two tables.
enum Source : std::uint8_t { in_register, indirect, increment, immediate, indexed, source_count };

/// An instruction with a source operand adds its `Source` to one of the first eight.
enum Id : engine::TimingId {
  to_register = 0 * source_count,
  to_pc = 1 * source_count,
  move_to_memory = 2 * source_count,
  update_memory = 3 * source_count,
  test_memory = 4 * source_count,
  single_operand = 5 * source_count,
  push = 6 * source_count,
  call = 7 * source_count,
  jump = 8 * source_count,
  ret,
  reti,
  interrupt,
  mulacc,
};

}  // namespace timing

/// Series 1, as its user's guide times it.
engine::TimingTable stock_timing();

/// The extended core: MULACC, and moves, jumps, pushes and calls without their idle cycles.
engine::TimingTable extended_timing();

}  // namespace eccvp::msp430
