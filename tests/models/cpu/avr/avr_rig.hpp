#pragma once

#include <random>

#include <fmt/format.h>

#include "eccvp/models/cpu/avr/core.hpp"
#include "eccvp/models/cpu/avr/timing.hpp"

#include "support/core_rig.hpp"

namespace eccvp::avr {

inline constexpr Address ram_start = 0x100;
inline constexpr Address ram_end = 0x10FF;

inline test::CoreSystem system_of(const engine::TimingTable& timings = stock_timing(), Unit unit = no_unit) {
  return {
      [=](Board& board) { return std::make_unique<Core>("cpu", board, timings, unit); },
      {{"rom", code_space, 0, flash_size, false, 2}, {"ram", data_space, ram_start, ram_end + 1 - ram_start, true, 1}}};
}

/// An ATmega128 out of reset, with a program at address 0 and its stack at the top of the RAM.
class AvrRig : public test::CoreRig {
 public:
  explicit AvrRig(const std::vector<std::uint32_t>& program = {}, const test::CoreSystem& system = system_of(),
                  const BoardSettings& settings = {})
      : CoreRig(system, settings) {
    load(0, program);
    core().reset();
    set_reg("sp", ram_end);
  }

  State& state() { return static_cast<Core&>(core()).state; }
};

/// Random registers and flags, but with the pointers and the stack well inside the RAM.
inline void randomise(test::CoreRig& rig, std::mt19937_64& random) {
  State& state = static_cast<Core&>(rig.core()).state;
  constexpr std::array<std::uint8_t, 6> edges{0x00, 0x01, 0x0F, 0x7F, 0x80, 0xFF};
  for (std::uint8_t& value : state.r) value = random() % 3 == 0 ? edges[random() % edges.size()] : random();
  for (const Pointer pointer : {x_pointer, y_pointer, z_pointer}) state.r[pointer + 1] = 2 + random() % 14;
  for (bool& flag : state.flags) flag = random() % 2 == 0;
  state.sp = 0x200 + random() % 0xE00;
  state.rampz = random() % 2;
}

}  // namespace eccvp::avr
