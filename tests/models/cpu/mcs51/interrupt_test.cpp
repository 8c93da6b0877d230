#include <deque>

#include <gtest/gtest.h>

#include "models/cpu/mcs51/mcs51_rig.hpp"

namespace eccvp::mcs51 {
namespace {

constexpr Address main_program = 0x100;

/// Each handler is a NOP and a RETI, and the main program is NOPs. A request lasts until it is acknowledged.
class Mcs51Interrupts : public testing::Test {
 protected:
  Mcs51Interrupts() {
    for (unsigned n = 0; n < 5; ++n) {
      lines.emplace_back(rig.board.interrupts, n, [this, n](Cycles) { lines[n].set(false); });
      rig.load(8 * n + 3, {0x00, 0x32});
    }
    rig.load(main_program, std::vector<std::uint32_t>(16, 0x00));
    rig.core().set_pc(main_program);
  }

  void enable(unsigned priorities) {
    rig.write(sfr_space, IP, priorities);
    rig.write(sfr_space, IE, 0x9F);
    rig.step();
  }

  std::vector<Address> trace(unsigned steps) {
    std::vector<Address> places;
    for (; steps > 0; --steps) {
      rig.step();
      places.push_back(rig.core().pc());
    }
    return places;
  }

  Mcs51Rig rig;
  std::deque<InterruptLine> lines;
};

using Trace = std::vector<Address>;

TEST_F(Mcs51Interrupts, EntryIsATwoCycleCallAfterOneMoreInstruction) {
  rig.load(main_program, {0x75, IE, 0x82});
  lines[1].set(true);
  EXPECT_EQ(trace(2), (Trace{0x103, 0x104}));
  EXPECT_EQ(rig.step(), 24U);
  EXPECT_EQ(rig.core().pc(), 0x0BU);
  EXPECT_EQ(rig.read(iram_space, 8, 2), 0x104U);
}

TEST_F(Mcs51Interrupts, OneLevelIsServedInPollingOrderWithAnInstructionBetween) {
  enable(0);
  lines[4].set(true);
  lines[2].set(true);
  EXPECT_EQ(trace(5), (Trace{0x13, 0x14, 0x101, 0x102, 0x23}));
}

TEST_F(Mcs51Interrupts, OnlyAHighPriorityPreemptsALowOne) {
  enable(0b11000);
  lines[1].set(true);
  rig.step();
  lines[0].set(true);
  lines[4].set(true);
  EXPECT_EQ(trace(1), (Trace{0x23}));
  lines[3].set(true);
  EXPECT_EQ(trace(10), (Trace{0x24, 0x0B, 0x0C, 0x1B, 0x1C, 0x0C, 0x101, 0x102, 0x03, 0x04}));
}

TEST_F(Mcs51Interrupts, IdleLastsUntilARequest) {
  enable(0);
  rig.load(main_program + 1, {0x43, PCON, 0x01, 0xC2, 0xAF, 0x80, 0xFE});  // orl pcon, #1; clr ea; sjmp .
  Alarm alarm(rig.board.timeline, [this](Cycles) { lines[0].set(true); });
  alarm.set(1200);
  EXPECT_EQ(rig.run().reason, StopReason::halt);
  EXPECT_EQ(rig.core().now(), 1200U + 12 * (2 + 1 + 2 + 1 + 2));
  EXPECT_EQ(rig.sfr(PCON), 0U);
}

TEST_F(Mcs51Interrupts, NothingEndsPowerDown) {
  enable(0);
  rig.load(main_program + 1, {0x43, PCON, 0x02});
  Alarm alarm(rig.board.timeline, [this](Cycles) { lines[0].set(true); });
  alarm.set(1200);
  EXPECT_EQ(rig.run().reason, StopReason::halt);
  EXPECT_EQ(rig.core().now(), 36U);
}

}  // namespace
}  // namespace eccvp::mcs51
