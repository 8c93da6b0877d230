// For tests of native code: loops on the MSP430 that run for long enough to be translated.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "models/cpu/msp430/msp430_rig.hpp"

namespace eccvp::hot_loops {

using msp430::code_start;
using msp430::memory_space;

inline constexpr unsigned rounds = 1000;

/// The body, and then `dec r4; jnz start; jmp $`.
inline std::vector<std::uint32_t> looped(std::vector<std::uint32_t> body) {
  body.push_back(0x8314);
  body.push_back(0x2400 - body.size() - 1);
  body.push_back(0x3FFF);
  return body;
}

inline void run_rounds(test::CoreRig& rig) {
  rig.board.resume();
  rig.set_reg("r4", rounds);
  rig.core().set_pc(code_start);
  ASSERT_EQ(rig.run().reason, StopReason::halt);
}

/// All that the ledger knows of each context.
inline std::vector<std::string> contexts_of(const test::CoreRig& rig) {
  std::vector<std::string> lines;
  for (const Context& each : rig.board.ledger.contexts()) {
    lines.push_back(fmt::format("{:#x}: {} calls of {} to {} cycles, {} in all, {} instructions, {}", each.function,
                                each.calls, each.shortest_call, each.longest_call, each.cycles, each.instructions,
                                rig.board.ledger.activity(each)));
  }
  return lines;
}

}  // namespace eccvp::hot_loops
