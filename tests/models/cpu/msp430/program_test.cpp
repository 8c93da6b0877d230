// Programs built as a firmware author would build them, with the macros and the run-time of firmware/arch/msp430.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "models/cpu/msp430/msp430_rig.hpp"
#include "support/eccvp.hpp"

namespace eccvp::msp430 {
namespace {

class Msp430Program : public testing::Test {
 protected:
  /// Links `main`, in assembly, with the start-up code and the multiplications on MULACC.
  std::string build(const std::string& main, const test::Words& link_flags = {}) {
    const std::string firmware = ECCVP_MSP430_FIRMWARE;
    const std::string source =
        "#include \"function.h\"\n#include \"mulacc.h\"\nfunction main\n" + main + "\nend_function main\n";
    test::Words link =
        test::with({"ld.lld-19", "--nmagic", "-T", firmware + "/link.ld", "-o", scratch.path("image")}, link_flags);
    for (const std::string& file :
         {scratch.write("main.S", source), firmware + "/start.S", firmware + "/multiply_mulacc.S"}) {
      link.push_back(scratch.path(fmt::format("{}.o", link.size())));
      succeed({"clang-19", "--target=msp430", "-I", firmware, "-c", file, "-o", link.back()});
    }
    succeed(link);
    return scratch.path("image");
  }

  static void succeed(const test::Words& command) {
    const test::Ended ended = test::execute(command);
    if (ended.status != 0) throw std::runtime_error(ended.err);
  }

  /// Runs an OP2 write and what follows it three times, so that the later runs find the registers known.
  nlohmann::json run_after_op2(const std::string& code, const std::string& setting = "simulation.dmi=true") {
    const std::string image = build("mov #0x13A, r15\nmov #3, r14\nmov r14, &0x130\n1: mov r14, &0x138\n" + code +
                                    "\nadd r4, r12\ndec r14\njnz 1b\nmov r12, &0x1100\nclr.b &0x1F0");
    return test::result_of({"run", "msp430", "--firmware", image, "--dump", "0x1100:1", "--set", setting});
  }

  test::Scratch scratch;
};

TEST_F(Msp430Program, ThePapersMultiplyAccumulateTakesThirteenCycles) {
  const std::string image = build(R"(
      mov #0x1100, r13
      mov r13, r14
      mov #0x13E, r15
      call #step
      clr.b &0x1F0
      function step
      .word 0x4DB2, 0x134  /* mov @r13+, &MAC */
      mov @r14, &0x138
      nop
      add @r15, r12
      ret
      end_function step
      .section .text.main)");
  const nlohmann::json result = test::result_of({"run", "msp430", "--firmware", image, "--measure", "step"});
  constexpr int ret = 3;
  EXPECT_EQ(result["measured"]["cycles"], 13 + ret);
  EXPECT_TRUE(result["warnings"].empty());
}

TEST_F(Msp430Program, ReadingTheProductTooEarlyIsReportedWithThePc) {
  for (const char* setting : {"simulation.dmi=true", "simulation.dmi=false"}) {
    const nlohmann::json result = run_after_op2("mov @r15, r4", setting);
    ASSERT_EQ(result["warnings"].size(), 1);
    EXPECT_THAT(result["warnings"][0].get<std::string>(),
                testing::AllOf(testing::HasSubstr("RESLO is read before"), testing::HasSubstr("(main+0x10)"),
                               testing::HasSubstr("3 times")));
  }
}

TEST_F(Msp430Program, OneCycleLaterIsSoonEnough) {
  for (const char* code : {"nop\nmov @r15, r4", "mov &0x13A, r4", "mov 2-2(r15), r4"}) {
    const nlohmann::json result = run_after_op2(code);
    EXPECT_TRUE(result["warnings"].empty()) << code;
    EXPECT_EQ(result["dumps"]["0x1100:1"], fmt::format("{:02x}", 3 * (3 + 2 + 1)));
  }
}

TEST_F(Msp430Program, AnInterruptInAnyCycleOfAKernelLeavesItsProductRight) {
  build(R"(
      eint
      mov #a, r13
      mov #b, r14
      mulacc_on
      mulacc r13, 1, r14, 0
      mulacc_shift &0x1100
      mulacc r13, -1, r14, 1
      mulacc r13, 1, r14, 0
      mulacc_shift &0x1102
      mulacc r13, 0, r14, 0
      mulacc_off
      mov ACC_LOW, &0x1104
      mov ACC_MIDDLE, &0x1106
1:    jmp 1b
a:    .long 0xFEDCBA98
b:    .long 0xF6543211

      /* The handler multiplies as C would, and adds decimally with the mode off. */
      .org 0x80
      .irp saved, r12, r13, r14, r15
      push \saved
      .endr
      mov #0x5678, r12
      mov #0x1234, r13
      mov #0xDEF1, r14
      mov #0x9ABC, r15
      call #__mspabi_mpyl_hw
      mov r12, &0x1108
      mov r13, &0x110A
      mulacc_save
      mulacc_off
      mov #nine, r13
      mov #1, r14
      clrc
      dadd @r13, r14
      mov r14, &0x110C
      mulacc_restore
      .irp saved, r15, r14, r13, r12
      pop \saved
      .endr
      reti
nine: .word 9)",
        {"--oformat=binary"});
  const std::string rom = scratch.read("image");
  for (Cycles due = 6; due < 55; ++due) {
    SCOPED_TRACE(due);
    Msp430Rig rig({}, Variant::extended);
    rig.core().poke(memory_space, code_start, reinterpret_cast<const std::uint8_t*>(rom.data()), rom.size());
    rig.load(0xFFE0, {code_start + 0x80});
    rig.core().reset();
    InterruptLine line(rig.board.interrupts, 0, [&line](Cycles) { line.set(false); });
    Alarm alarm(rig.board.timeline, [&line](Cycles) { line.set(true); });
    alarm.set(due);
    ASSERT_EQ(rig.run().reason, StopReason::halt);
    const std::uint64_t product =
        std::uint64_t{rig.read(memory_space, 0x1104, 4)} << 32 | rig.read(memory_space, 0x1100, 4);
    EXPECT_EQ(product, 0xFEDCBA98ULL * 0xF6543211);
    EXPECT_EQ(rig.read(memory_space, 0x1108, 4), 0x12345678U * 0x9ABCDEF1U);
    EXPECT_EQ(rig.word_at(0x110C), 0x10);
  }
}

}  // namespace
}  // namespace eccvp::msp430
