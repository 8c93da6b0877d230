#include <gmock/gmock.h>

#include "models/cpu/mcs51/mcs51_rig.hpp"
#include "support/path_agreement.hpp"

namespace eccvp::mcs51 {
namespace {

using Program = std::vector<std::uint32_t>;

TEST(Mcs51, EveryOpcodeButOneIsAnInstruction) {
  Mcs51Rig rig;
  for (unsigned opcode = 0; opcode < 256; ++opcode) {
    rig.load(0, {opcode});
    EXPECT_EQ(rig.core().disassemble(0).has_value(), opcode != 0xA5) << opcode;
  }
  rig.load(0, {0xA5});
  EXPECT_EQ(rig.run().cause, "illegal instruction 0xa5");
}

TEST(Mcs51, AuxiliaryCarryComesFromTheLowDigit) {
  for (const unsigned addend : {8U, 4U}) {
    Mcs51Rig rig({0x74, addend, 0x24, addend});  // mov a, #addend; add a, #addend
    rig.step(2);
    EXPECT_EQ(bit(rig.sfr(PSW), AC), addend == 8);
  }
}

TEST(Mcs51, ParityFollowsAWhateverIsWritten) {
  Mcs51Rig rig({0x75, PSW, 0x01, 0x75, ACC, 0x07, 0x75, PSW, 0x00});
  for (const unsigned expected : {0, 1, 1}) {
    rig.step();
    EXPECT_EQ(rig.sfr(PSW), expected);
  }
}

TEST(Mcs51, RegistersLieInTheSelectedBank) {
  Mcs51Rig rig({0xD2, 0xD4, 0x7B, 0x5A, 0xD2, 0x0B});  // setb rs1; mov r3, #0x5a; setb 0x21.3
  rig.step(3);
  EXPECT_EQ(rig.read(iram_space, 0x13), 0x5AU);
  EXPECT_EQ(rig.read(iram_space, 0x21), 0x08U);
}

TEST(Mcs51, MovxThroughARegisterTakesItsPageFromP2) {
  const Program program{0x75, P2, 0x12, 0x78, 0x34, 0x74, 0x56, 0xF2};  // ...; movx @r0, a
  for (const auto& timings : {intel_timing(), dalton_timing()}) {
    Mcs51Rig rig(program, system_of(timings));
    rig.step(4);
    EXPECT_EQ(rig.read(xram_space, 0x1234), 0x56U);
  }
  Mcs51Rig cc1010(program, cc1010_system());
  cc1010.write(sfr_space, MPAGE, 0x05);
  cc1010.step(4);
  EXPECT_EQ(cc1010.read(xram_space, 0x0534), 0x56U);
}

TEST(Mcs51, StoresBeyondTheInternalRamAreLostAndLoadsFault) {
  Mcs51Rig rig({0x78, 0x90, 0xF6, 0xE6}, system_of(intel_timing(), {}, 128));  // mov r0, #0x90; mov @r0, a; mov a, @r0
  const Stop stop = rig.run();
  EXPECT_EQ(stop.cause, "read from unmapped iram address 0x90");
  EXPECT_EQ(stop.pc, 3U);
  EXPECT_EQ(rig.sfr(P1), 0xFFU);
}

TEST(Mcs51, PopIntoSpEndsWithThePoppedValue) {
  Mcs51Rig rig({0x7F, 0x40, 0xD0, SP});  // mov r7, #0x40; pop sp
  rig.step(2);
  EXPECT_EQ(rig.sfr(SP), 0x40U);
}

TEST(Mcs51, TimesOneInstructionOfEachGroup) {
  struct Case {
    Program code;
    Cycles intel;
    Cycles four_clock;
  };
  const std::vector<Case> cases{
      {{0x28}, 1, 1},       {{0x25, 9}, 1, 2},    {{0x05, 9}, 1, 2},    {{0xC5, 9}, 1, 2},    {{0x78, 9}, 1, 2},
      {{0xA2, 9}, 1, 2},    {{0xD3}, 1, 1},       {{0x88, 9}, 2, 2},    {{0xC0, 9}, 2, 2},    {{0x92, 9}, 2, 2},
      {{0x85, 9, 9}, 2, 3}, {{0x90, 9, 9}, 2, 3}, {{0x63, 9, 9}, 2, 3}, {{0xA3}, 2, 3},       {{0x93}, 2, 3},
      {{0xE0}, 2, 3},       {{0x11, 9}, 2, 3},    {{0x73}, 2, 3},       {{0x60, 9}, 2, 3},    {{0x70, 9}, 2, 3},
      {{0xD8, 9}, 2, 3},    {{0x12, 9, 9}, 2, 4}, {{0x22}, 2, 4},       {{0x20, 9, 9}, 2, 4}, {{0xB4, 9, 9}, 2, 4},
      {{0xD5, 9, 9}, 2, 4}, {{0xA4}, 4, 5},       {{0x84}, 4, 5},
  };
  for (const Case& each : cases) {
    SCOPED_TRACE(each.code[0]);
    EXPECT_EQ(Mcs51Rig(each.code).step(), 12 * each.intel);
    EXPECT_EQ(Mcs51Rig(each.code, cc1010_system()).step(), 4 * each.four_clock);
    EXPECT_EQ(Mcs51Rig(each.code, system_of(dalton_timing())).step(), 17U);
  }
}

TEST(Cc1010, CkconStretchesTheVeryNextMovx) {
  for (const unsigned stretch : {0U, 7U}) {
    Mcs51Rig rig({0x75, CKCON, stretch, 0xE0, 0x80, 0xFE}, cc1010_system());
    rig.run();
    EXPECT_EQ(rig.core().now(), 4 * (3 + 2 + stretch + 3));
  }
}

TEST(Cc1010, DpsSelectsTheSecondDataPointer) {
  Mcs51Rig rig({0x90, 0x11, 0x22, 0x05, DPS, 0x90, 0x33, 0xFF, 0xA3, 0x05, DPS, 0xA3}, cc1010_system());
  rig.step(6);
  EXPECT_EQ(rig.read(sfr_space, DPL, 4), 0x3400'1123U);
  EXPECT_EQ(Mcs51Rig({0x05, DPS}).run().reason, StopReason::fault);
}

TEST(Cc1010, MulaccCarriesFromOneByteToTheNext) {
  // 0xFFFF += 0xFEFF * 0xFF, and the carry goes to a third byte.
  Mcs51Rig rig({0x75, EXCON, 1, 0x79, 0x30, 0x74, 0xFF, 0xD7, 0x09, 0x14, 0xD7, 0x09, 0xE4, 0xD7}, cc1010_system());
  rig.write(iram_space, 0x30, 0xFFFF, 2);
  rig.set_reg("b", 0xFF);
  rig.step(3);
  EXPECT_EQ(rig.step(), 4 * 5U);
  rig.step(6);
  EXPECT_EQ(rig.read(iram_space, 0x30, 4), 0xFFFFU + 0xFEFF * 0xFF);
  EXPECT_EQ(rig.sfr(PSW), 0U);
}

TEST(Cc1010, WithTheModeOffMulaccIsXchd) {
  Mcs51Rig rig({0x79, 0x30, 0x74, 0x12, 0xD7}, cc1010_system());
  rig.step(3);
  EXPECT_EQ(rig.read(iram_space, 0x30), 0x02U);
  EXPECT_EQ(rig.sfr(ACC), 0x10U);
}

TEST(Mcs51, AllPathsAgree) {
  for (const bool extended : {false, true}) {
    const auto prepare = [extended](test::CoreRig& rig, std::mt19937_64& random) {
      randomise(rig, random);
      rig.write(sfr_space, IE, random() % 256);
      rig.write(sfr_space, IP, random() % 256);
      if (!extended) return;
      rig.write(sfr_space, CKCON, random() % 8);
      rig.write(sfr_space, EXCON, 1);
    };
    test::expect_paths_agree({extended ? cc1010_system() : system_of(), 0, prepare, {0, 4}, 6});
  }
}

}  // namespace
}  // namespace eccvp::mcs51
