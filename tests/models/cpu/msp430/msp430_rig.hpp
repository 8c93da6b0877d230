#pragma once

#include <random>

#include "eccvp/models/cpu/msp430/core.hpp"
#include "eccvp/models/cpu/msp430/machine.hpp"
#include "eccvp/models/cpu/msp430/timing.hpp"

#include "support/core_rig.hpp"

namespace eccvp::msp430 {

/// All memory above the devices is one RAM.
inline constexpr Address memory_start = 0x200;
inline constexpr Address code_start = 0x4000;
inline constexpr Address stack_top = 0x3900;

enum class Variant : std::uint8_t { stock, extended };

inline test::CoreSystem system_of(Variant variant = Variant::stock) {
  const auto create = [variant](Board& board) {
    auto core = std::make_unique<Core>("cpu", board, variant == Variant::stock ? stock_timing() : extended_timing());
    if (variant == Variant::extended) core->add_mulacc();
    return core;
  };
  return {create, {{"ram", memory_space, memory_start, 0x10000 - memory_start, true, word}}};
}

/// An MSP430 out of reset, at the start of a program and with a stack.
class Msp430Rig : public test::CoreRig {
 public:
  explicit Msp430Rig(const std::vector<std::uint32_t>& program = {}, Variant variant = Variant::stock)
      : CoreRig(system_of(variant)) {
    load(code_start, program);
    load(0xFFFE, {code_start});
    core().reset();
    set_reg("sp", stack_top);
  }

  State& state() { return static_cast<Core&>(core()).state; }
  std::uint32_t word_at(Address address) { return read(memory_space, address, word); }
  std::vector<std::uint8_t>& memory() { return buses[memory_space].memories[0].bytes; }
};

/// Random registers and flags, with values at the edges of a carry or a sign among them.
inline void randomise(test::CoreRig& rig, std::mt19937_64& random) {
  State& state = static_cast<Core&>(rig.core()).state;
  constexpr std::array<std::uint16_t, 8> edges{0, 1, 0x7FFF, 0x8000, 0xFFFF, 0x207F, 0x2080, 0x9999};
  for (unsigned i = first_general; i < state.r.size(); ++i) {
    state.r[i] = random() % 4 == 0 ? edges[random() % edges.size()] : random();
  }
  for (bool& flag : state.flags) flag = random() % 2 == 0;
  state.r[SP] = aligned(0x1000 + random() % 0x2000);
}

}  // namespace eccvp::msp430
