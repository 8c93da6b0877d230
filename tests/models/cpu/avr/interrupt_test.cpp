#include <gtest/gtest.h>

#include "models/cpu/avr/avr_rig.hpp"

namespace eccvp::avr {
namespace {

constexpr std::uint32_t sei = 0x9478;
constexpr std::uint32_t cli = 0x94F8;
constexpr std::uint32_t sleep_now = 0x9588;
constexpr std::uint32_t nop = 0x0000;
constexpr std::uint32_t reti = 0x9518;
constexpr std::uint32_t spin = 0xCFFF;
constexpr std::uint32_t inc_r20 = 0x9543;

/// A device on line 12 whose request clears on entry, and whose handler counts in r20.
class AvrInterrupt : public testing::Test {
 protected:
  static constexpr Address vector = 4 * 12;

  void SetUp() override {
    rig.load(vector, {inc_r20, reti});
    rig.state().mcucr = 0x20;  // sleep enabled
  }

  Address return_address() { return rig.read(data_space, ram_end - 1) << 9 | rig.read(data_space, ram_end) << 1; }

  AvrRig rig;
  InterruptLine line{rig.board.interrupts, 12, [this](Cycles) { line.set(false); }};
  Alarm timer{rig.board.timeline, [this](Cycles) { line.set(true); }};
};

TEST_F(AvrInterrupt, PendingHandlerRunsBetweenSleepAndCli) {
  rig.load(0, {sei, sleep_now, cli, spin});
  line.set(true);
  EXPECT_EQ(rig.run().reason, StopReason::halt);
  EXPECT_EQ(rig.reg("r20"), 1);
  EXPECT_EQ(return_address(), 4);
}

TEST_F(AvrInterrupt, EntersItsVectorAfterASkippingCpse) {
  rig.load(0, {sei, 0x1000 /* cpse r0, r0 */, 0x940C /* jmp */, 0x1234, nop});
  line.set(true);
  EXPECT_EQ(rig.step(2), 1 + 3);
  EXPECT_EQ(rig.step(), 4);
  EXPECT_EQ(rig.core().pc(), vector);
  EXPECT_EQ(return_address(), 8);
  EXPECT_FALSE(rig.state().flags[I]);
}

TEST_F(AvrInterrupt, SeiThenCliLetsNoneIn) {
  rig.load(0, {sei, cli, spin});
  line.set(true);
  rig.run();
  EXPECT_EQ(rig.reg("r20"), 0);
}

TEST_F(AvrInterrupt, LowestVectorWinsAndOneInstructionRunsAfterReti) {
  InterruptLine later(rig.board.interrupts, 13);
  rig.load(0, {sei, nop, nop, nop});
  later.set(true);
  line.set(true);
  rig.step(3);
  EXPECT_EQ(rig.core().pc(), vector);
  rig.step(3);  // inc, reti, nop
  EXPECT_EQ(rig.core().pc(), 6);
  rig.step();
  EXPECT_EQ(rig.core().pc(), vector + 4);
}

TEST_F(AvrInterrupt, SleepLastsUntilTheRequestAndWakingAddsFourCycles) {
  rig.load(0, {sei, sleep_now, cli, spin});
  timer.set(1'000'000'000);
  rig.run();
  rig.core().settle();
  EXPECT_EQ(rig.board.ledger.total_activity()["cpu"]["sleep_cycles"], 1'000'000'000 - 2);
  EXPECT_EQ(rig.core().now(), 1'000'000'000 + 4 + 4 + 1 + 4 + 1 + 2);  // wake, entry, inc, reti, cli, rjmp
}

TEST_F(AvrInterrupt, SleepThatNothingCanEndIsAHalt) {
  rig.load(0, {sei, sleep_now, inc_r20});
  EXPECT_EQ(rig.run().reason, StopReason::halt);
  EXPECT_EQ(rig.core().now(), 2);
}

TEST_F(AvrInterrupt, JumpToItselfWaitsForARequestThatCanStillCome) {
  rig.load(0, {sei, spin});
  timer.set(1000);
  EXPECT_EQ(rig.run().reason, StopReason::halt);
  EXPECT_EQ(rig.reg("r20"), 1);
}

TEST_F(AvrInterrupt, BreaksIntoABlockAtTheFirstBoundaryAfterTheRequest) {
  rig.load(0, {0xC000 | 99 /* rjmp 200 */});
  std::vector<std::uint32_t> program(50, 0x9C00 /* mul r0, r0 */);
  program.front() = sei;
  program.back() = spin;
  rig.load(200, program);
  timer.set(2 + 1 + 2 * 20 - 1);
  rig.run();
  EXPECT_EQ(return_address(), 200 + 2 + 2 * 20);
}

}  // namespace
}  // namespace eccvp::avr
