#include <gmock/gmock.h>

#include "rtl/lock_step_rig.hpp"

namespace eccvp::armv6m {
namespace {

class CortexRtl : public testing::TestWithParam<std::string> {};

TEST_P(CortexRtl, RandomProgramsAgree) { test::expect_lock_step({GetParam()}); }

TEST_P(CortexRtl, APointMultiplicationAgrees) {
  EXPECT_GT(test::expect_cosim({GetParam(), "--set", "workload.curve=secp160r1"})["instructions"], 500'000);
}

TEST_P(CortexRtl, CompiledCAgrees) {
  const test::Scratch scratch;
  const std::string elf = test::compile_arm(scratch, "main.c", R"(
      #include <stdio.h>
      #include <stdlib.h>
      static volatile unsigned ticks;
      static void tick(void) { ++ticks; }
      static int compare(const void* a, const void* b) { return *(const short*)a - *(const short*)b; }
      static void start(void) {
        volatile unsigned* timer = (unsigned*)0xE000E010;
        timer[1] = 499;
        timer[0] = 3;
        short values[100];
        for (int i = 0; i < 100; ++i) values[i] = i * 7919 % 101 - 50;
        qsort(values, 100, sizeof *values, compare);
        const double mean = (values[0] + values[99] * 3) / 2.0;
        _Exit(ticks > 10 && mean == 50 ? 0 : 1);
      }
      int main(void) {}
      __attribute__((section(".vectors"))) void (*const vectors[16])(void) = {(void*)0x20008000, start, [15] = tick};
  )",
                                            {"-O2", "-Wl,--section-start=.vectors=0,-Tdata=0x20000000"});
  test::expect_cosim({GetParam(), "--firmware", elf});
}

INSTANTIATE_TEST_SUITE_P(Variants, CortexRtl,
                         testing::Values("cortex-m0plus", "cortex-m0plus-serial", "cortex-m0plus-ise"));

TEST(CortexRtlOptions, RandomUseOfTheSystemRegistersAgrees) { test::expect_lock_step({"cortex-m0plus-ise", {}, 1}); }

TEST(CortexRtlOptions, ASlowPopReturnAndAMovedVectorTableAgree) { test::expect_lock_step({"cortex-m0plus", {}, 2}); }

TEST(CortexRtlOptions, CodeThatRewritesItselfOrEndsWithItsMemoryAgrees) {
  test::expect_lock_step({"cortex-m0plus", {}, 3});
}

TEST(CortexRtlOptions, SystemRegistersUndefinedCodeAndHostCallsAgree) {
  test::expect_lock_step({"cortex-m0plus", {}, 4});
}

TEST(CortexRtlOptions, AStormOfInterruptsAgrees) { test::expect_lock_step({"cortex-m0plus", {}, 5, 150}); }

TEST(CortexRtlAlone, ALoopInTheHardFaultHandlerIsAFault) {
  const test::Scratch scratch;
  const std::string elf = test::compile_arm(scratch, "main.c", R"(
      static void loop(void) { for (;;); }
      static void start(void) { __asm__("bkpt 0xAB"); }
      int main(void) {}
      __attribute__((section(".vectors"))) void (*const vectors[])(void) = {(void*)0x20008000, start, loop, loop};
  )",
                                            {"-O2", "-Wl,--section-start=.vectors=0,-Tdata=0x20000000"});
  const auto result =
      test::result_of({"run", "cortex-m0plus", "--set", "components.cpu.model=rtl", "--firmware", elf}, 1);
  EXPECT_EQ(result["stop"], "fault");
}

TEST(CortexRtlChecker, CatchesAWrongFlag) {
  test::expect_caught({"cortex-m0plus"}, "cortex-m0plus-wrong-flag", "^cmn", "^xpsr");
}

TEST(CortexRtlChecker, CatchesASlipOfOneCycle) {
  test::expect_caught({"cortex-m0plus"}, "cortex-m0plus-slip", "^pop", "^cycles");
}

}  // namespace
}  // namespace eccvp::armv6m
