#include <gtest/gtest.h>

#include "models/cpu/msp430/msp430_rig.hpp"

namespace eccvp::msp430 {
namespace {

constexpr std::uint32_t nop = 0x4303, eint = 0xD232, dint = 0xC232, reti = 0x1300, bis_sr = 0xD032, spin = 0x3FFF;
constexpr Address handler_start = 0x5000;

/// A request that stays until its handler is entered. The handler of vector n is at `handler_start` + 16 n.
struct Request {
  Request(Msp430Rig& rig, unsigned vector, const std::vector<std::uint32_t>& code = {reti})
      : handler(handler_start + 16 * vector), line(rig.board.interrupts, vector, [this](Cycles) { line.set(false); }) {
    rig.load(0xFFE0 + 2 * vector, {handler});
    rig.load(handler, code);
  }

  Address handler;
  InterruptLine line;
};

TEST(Msp430Interrupt, EntryStacksPcAndSrAndRetiRestoresThem) {
  Msp430Rig rig({nop});
  Request request(rig, 6);
  rig.set_reg("sr", 0x16D);
  request.line.set(true);
  EXPECT_EQ(rig.step(), 6);
  EXPECT_EQ(rig.core().pc(), request.handler);
  EXPECT_EQ(rig.reg("sr"), sr::scg0);
  EXPECT_EQ(rig.word_at(stack_top - 2), code_start);
  EXPECT_EQ(rig.word_at(stack_top - 4), 0x16D);
  EXPECT_EQ(rig.step(), 5);
  EXPECT_EQ(rig.core().pc(), code_start);
  EXPECT_EQ(rig.reg("sr"), 0x16D);
  EXPECT_EQ(rig.reg("sp"), stack_top);
}

TEST(Msp430Interrupt, TheInstructionAfterEintRunsAndThenTheHighestVectorWins) {
  Msp430Rig rig({nop, eint, nop, nop});
  Request low(rig, 2);
  Request high(rig, 9);
  low.line.set(true);
  high.line.set(true);
  rig.step(3);
  EXPECT_EQ(rig.core().pc(), code_start + 6);
  rig.step();
  EXPECT_EQ(rig.core().pc(), high.handler);
  rig.step(2);
  EXPECT_EQ(rig.core().pc(), low.handler);
}

TEST(Msp430Interrupt, DintMasksAllButTheNonMaskableWhichIsTakenOnce) {
  Msp430Rig rig({eint, dint, nop, nop, spin});
  Request masked(rig, 13);
  InterruptLine held(rig.board.interrupts, 14);
  rig.load(0xFFFC, {0x6000});
  rig.load(0x6000, {0x5315, reti});  // inc r5
  masked.line.set(true);
  rig.step(3);
  EXPECT_EQ(rig.core().pc(), code_start + 6);
  held.set(true);
  EXPECT_EQ(rig.run().reason, StopReason::halt);
  EXPECT_EQ(rig.reg("r5"), 1);
}

TEST(Msp430Interrupt, ALowPowerModeResumesAfterAHandlerUnlessThatEndsIt) {
  Msp430Rig rig({bis_sr, sr::gie | sr::cpuoff | sr::scg0 | sr::scg1, 0x5315, spin});  // LPM3; inc r5
  Request passing(rig, 3);
  Request waking(rig, 4, {0xC0B1, sr::controls, 0, reti});  // bic #..., 0(sp)
  Alarm first(rig.board.timeline, [&](Cycles) { passing.line.set(true); });
  Alarm second(rig.board.timeline, [&](Cycles) {
    EXPECT_EQ(rig.reg("r5"), 0);
    waking.line.set(true);
  });
  first.set(100);
  second.set(1000);
  EXPECT_EQ(rig.run().reason, StopReason::halt);
  EXPECT_EQ(rig.reg("r5"), 1);
  EXPECT_EQ(rig.core().now(), 1000 + 6 + 5 + 5 + 1 + 2);
  rig.core().settle();
  EXPECT_EQ(rig.board.ledger.total_activity().at("cpu").at("sleep_cycles"), 1000 - 2 - 6 - 5);
}

TEST(Msp430Interrupt, ASleepThatNothingCanEndIsAHalt) {
  EXPECT_EQ(Msp430Rig({bis_sr, sr::cpuoff | sr::gie, 0}).run().reason, StopReason::halt);
}

}  // namespace
}  // namespace eccvp::msp430
