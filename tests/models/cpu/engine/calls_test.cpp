// Calling contexts, on AVR programs.

#include <gmock/gmock.h>

#include "models/cpu/avr/avr_rig.hpp"

namespace eccvp {
namespace {

using testing::ElementsAre;

/// Functions lie at multiples of 0x100, and a context is named by their numbers.
class Calls : public testing::Test {
 protected:
  static constexpr std::uint32_t call = 0x940E;
  static constexpr std::uint32_t jmp = 0x940C;
  static constexpr std::uint32_t ret = 0x9508;
  static constexpr std::uint32_t nop = 0x0000;
  static constexpr std::uint32_t spin = 0xCFFF;
  static constexpr std::uint32_t dec_r16 = 0x950A;
  static constexpr std::uint32_t skip_two_if_zero = 0xF011;

  static constexpr std::uint32_t to(unsigned function) { return 0x80 * function; }

  void define(unsigned function, const std::vector<std::uint32_t>& code) {
    rig.load(0x100 * function, code);
    rig.core().mark(0x100 * function, Mark::function);
  }

  /// Each context as "path calls cycles", with a star if it is measured.
  std::vector<std::string> run(unsigned r16 = 0) {
    rig.core().reset();
    rig.set_reg("sp", avr::ram_end);
    rig.set_reg("r16", r16);
    EXPECT_EQ(rig.run().reason, StopReason::halt);
    rig.core().settle();
    std::vector<std::string> lines;
    for (const Context& context : rig.board.ledger.contexts()) {
      std::string path;
      for (const Context* c = &context; c != nullptr; c = c->parent) path.insert(0, std::to_string(c->function >> 8));
      if (context.parent != nullptr)
        lines.push_back(fmt::format("{} {} {}{}", path, context.calls, context.cycles, context.measured ? "*" : ""));
    }
    return lines;
  }

  avr::AvrRig rig;
};

TEST_F(Calls, ASharedCalleeIsMeasuredOnlyBelowTheMeasuredFunction) {
  define(0, {call, to(1), call, to(2), call, to(1), spin});
  define(1, {nop, call, to(2), ret});
  define(2, {nop, nop, ret});
  rig.core().mark(0x100, Mark::measured);
  EXPECT_THAT(run(), ElementsAre("01 2 18*", "012 2 12*", "02 1 6"));
  EXPECT_EQ(rig.board.ledger.contexts()[1].longest_call, 9 + 6);
  EXPECT_EQ(rig.board.ledger.measured_activity()["ram"], (Activity::mapped_type{{"reads", 8}, {"writes", 4}}));
}

TEST_F(Calls, ATailCallAndAFallThroughReturnWithTheirCaller) {
  define(0, {call, to(1), call, to(3), spin});
  define(1, {jmp, to(2)});
  define(2, std::vector<std::uint32_t>(0x80, nop));
  define(3, {ret});
  rig.core().mark(0x100, Mark::measured);
  EXPECT_THAT(run(), ElementsAre("01 1 3*", "012 1 128*", "0123 1 4*", "03 1 4"));
}

TEST_F(Calls, RecursionFolds) {
  define(0, {call, to(1), spin});
  define(1, {dec_r16, skip_two_if_zero, call, to(2), ret});
  define(2, {call, to(1), ret});
  EXPECT_THAT(run(50), ElementsAre(fmt::format("01 50 {}*", 49 * 10 + 7), fmt::format("012 49 {}*", 49 * 8)));
}

TEST_F(Calls, JumpsInACircleDoNotDeepenTheTree) {
  define(0, {call, to(1), spin});
  define(1, {dec_r16, skip_two_if_zero, jmp, to(2), ret});
  define(2, {jmp, to(1)});
  EXPECT_THAT(run(50), ElementsAre(fmt::format("01 50 {}*", 49 * 5 + 7), fmt::format("012 49 {}*", 49 * 3)));
}

TEST_F(Calls, AReturnPastItsCallerEndsBothCalls) {
  constexpr std::uint32_t pop_r0 = 0x900F;
  define(0, {call, to(1), call, to(3), spin});
  define(1, {call, to(2), ret});
  define(2, {pop_r0, pop_r0, ret});
  define(3, {ret});
  EXPECT_THAT(run(), ElementsAre("01 1 4*", "012 1 8*", "03 1 4*"));
}

TEST_F(Calls, ACallToTheNextInstructionOnlyReservesStack) {
  define(0, {call, to(1), spin});
  define(1, {0xD000 /* rcall . */, 0x900F /* pop */, 0x900F, ret});
  EXPECT_THAT(run(), ElementsAre("01 1 11*"));
}

TEST_F(Calls, AHandlerPaysForItsEntry) {
  define(0, {jmp, to(1), jmp, to(2)});
  define(1, {0x9478 /* sei */, nop, nop, spin});
  define(2, {0x9518 /* reti */});
  InterruptLine line(rig.board.interrupts, 1, [&](Cycles) { line.set(false); });
  line.set(true);
  EXPECT_THAT(run(), ElementsAre("01 1 5*", "010 1 7*", "0102 1 4*"));
  EXPECT_TRUE(rig.board.ledger.contexts()[2].interrupt);
}

}  // namespace
}  // namespace eccvp
