#pragma once

#include <random>
#include <string>

#include "eccvp/models/cpu/armv6m/core.hpp"

#include "support/core_rig.hpp"

namespace eccvp::armv6m {

inline constexpr Address code_start = 0x100;
inline constexpr Address rom_size = 0x2000;
inline constexpr Address ram_start = 0x20000000;
inline constexpr Address ram_size = 0x1000;
inline constexpr Address stack_top = ram_start + ram_size;

inline constexpr Options with_mulacc{{/*multiply_cycles=*/1, /*mulacc=*/true}};

test::CoreSystem system_of(const Options& options = {}, Cycles rom_wait_states = 0);

/// A Cortex-M0+ out of reset, at the start of a program that the stock assembler has placed at `code_start`.
///
/// The labels nmi, hard_fault, sv_call, pend_sv, sys_tick, irq0 and irq1 are handlers; those left out share one that
/// loops. `put ADDRESS, VALUE` stores a word through r6 and r7, and `get REGISTER, ADDRESS` loads one.
class ArmRig : public test::CoreRig {
 public:
  explicit ArmRig(const std::string& source, const test::CoreSystem& system = system_of(),
                  const BoardSettings& settings = {});

  State& state() { return static_cast<Core&>(core()).state; }
  std::uint32_t word(Address address) { return read(memory_space, address, 4); }
  unsigned nzcv() { return reg("xpsr") >> 28; }
};

/// Random registers and flags, many of them addresses in the RAM or small offsets.
void randomise(test::CoreRig& rig, std::mt19937_64& random);

}  // namespace eccvp::armv6m
