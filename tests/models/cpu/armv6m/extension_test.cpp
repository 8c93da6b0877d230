#include <gmock/gmock.h>

#include "models/cpu/armv6m/arm_rig.hpp"
#include "support/random_code.hpp"

namespace eccvp::armv6m {
namespace {

__extension__ using Wide = unsigned __int128;

Wide accumulator(const State& state) { return Wide{state.r[5]} << 64 | Wide{state.r[4]} << 32 | state.r[3]; }
Wide to_96_bits(Wide value) { return value << 32 >> 32; }

TEST(CortexMulacc, AddsTheProductOfAnyTwoRegistersAndChangesNothingElse) {
  ArmRig rig("put MODE, 1", system_of(with_mulacc));
  rig.step(3);
  std::mt19937_64 random(1);  // NOLINT(cert-msc51-cpp)
  for (unsigned i = 0; i < 64 * 20; ++i) {
    rig.load(code_start, {0x4340 | i % 64});
    rig.core().set_pc(code_start);
    randomise(rig, random);
    State before = rig.state();
    const Wide sum = accumulator(before) + Wide{before.r[i % 8]} * before.r[i / 8 % 8];
    ASSERT_EQ(rig.step(), 1);
    ASSERT_TRUE(accumulator(rig.state()) == to_96_bits(sum));
    std::copy_n(&rig.state().r[3], 3, &before.r[3]);
    ASSERT_EQ(rig.state().r, before.r);
    ASSERT_EQ(rig.state().flags, before.flags);
  }
}

TEST(CortexMulacc, WithItsTwoLoadsTakesFiveCycles) {
  ArmRig rig("put MODE, 1; ldr r0, [r2]; ldr r1, [r2, #4]; muls r0, r1", system_of(with_mulacc));
  rig.step(3);
  EXPECT_EQ(rig.step(3), 5);
}

TEST(CortexMulacc, TheModeChangesFromTheNextInstruction) {
  ArmRig rig("movs r0, #3; put MODE, 1; muls r0, r0; put MODE, 0; muls r0, r0", system_of(with_mulacc));
  rig.run();
  EXPECT_EQ(rig.reg("r3"), 9);
  EXPECT_EQ(rig.reg("r0"), 9);
}

TEST(CortexMulacc, TheStockCoreHasNoModeRegister) { EXPECT_EQ(ArmRig("put MODE, 1").run().reason, StopReason::fault); }

// The handler multiplies as compiled code would, and pends a second one that is tail-chained.
TEST(CortexMulacc, InterruptsAnywhereInAKernelLeaveItsResultRight) {
  ArmRig rig(R"(put SYST_CSR, 3; put MODE, 1; ldr r0, =0xFEDCBA98; ldr r1, =0xF0E1D2C3; movs r2, #200
                1: muls r0, r1; subs r2, #1; bne 1b
                put MODE, 0; cpsid i; b .
                sys_tick: push {r6, r7}; put ICSR, 1 << 28; pop {r6, r7}
                pend_sv: movs r0, #3; muls r0, r0; add r8, r0; movs r0, #9; add r9, r0; bx lr)",
             system_of(with_mulacc));
  for (std::uint32_t period = 70; period < 100; ++period) {
    rig.board.resume();
    rig.core().reset();
    rig.write(memory_space, 0xE000E014, period, 4);
    ASSERT_EQ(rig.run().reason, StopReason::halt);
    EXPECT_TRUE(accumulator(rig.state()) == Wide{0xFEDCBA98} * 0xF0E1D2C3 * 200) << period;
    EXPECT_GT(rig.reg("r9"), 9 * 20);
    EXPECT_EQ(rig.reg("r8"), rig.reg("r9"));
  }
}

TEST(CortexMulacc, WithTheModeOffRandomCodeRunsAsOnTheStockCore) {
  ArmRig stock("");
  ArmRig variant("", system_of(with_mulacc));
  std::mt19937_64 random(1);  // NOLINT(cert-msc51-cpp)
  const auto program = test::RandomCode(stock.core(), random).program(2 * code_start, 4096);
  for (ArmRig* rig : {&stock, &variant}) {
    for (const auto& each : program)
      rig->core().poke(memory_space, each.decoded.pc, each.bytes.data(), each.bytes.size());
  }
  for (const test::RandomInstruction& first : program) {
    for (ArmRig* rig : {&stock, &variant}) {
      std::mt19937_64 same(first.decoded.pc);
      rig->board.resume();
      rig->core().reset();
      randomise(*rig, same);
      rig->core().set_pc(first.decoded.pc);
      rig->board.settings.max_cycles = rig->core().now() + 100;
      rig->run();
    }
    ASSERT_EQ(variant.state().r, stock.state().r);
    ASSERT_EQ(variant.reg("xpsr"), stock.reg("xpsr"));
    ASSERT_EQ(variant.core().now(), stock.core().now());
  }
  EXPECT_EQ(variant.buses[0].memories[1].bytes, stock.buses[0].memories[1].bytes);
}

}  // namespace
}  // namespace eccvp::armv6m
