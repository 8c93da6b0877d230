#include <set>

#include <gtest/gtest.h>

#include "models/cpu/msp430/msp430_rig.hpp"
#include "support/path_agreement.hpp"

namespace eccvp::msp430 {
namespace {

/// A row of the user's guide's two tables, with the cycles in each column.
struct TableRow {
  const char* source;
  unsigned reg;
  unsigned as;
  unsigned to_register, to_pc, to_memory, shift, push, call;
};

// clang-format off
constexpr std::array<TableRow, 13> stock_cycles{{
    {"Rn",    5, 0, 1, 2, 4, 1, 3, 4}, {"@Rn",  5, 2, 2, 2, 5, 3, 4, 4}, {"@Rn+", 5, 3, 2, 3, 5, 3, 5, 5},
    {"#N",    0, 3, 2, 3, 5, 0, 4, 5},
    {"x(Rn)", 5, 1, 3, 3, 6, 4, 5, 5}, {"EDE",  0, 1, 3, 3, 6, 4, 5, 5}, {"&EDE", 2, 1, 3, 3, 6, 4, 5, 5},
    {"#0",    3, 0, 1, 2, 4, 1, 3, 4}, {"#1",   3, 1, 1, 2, 4, 0, 3, 4}, {"#2",   3, 2, 1, 2, 4, 0, 3, 4},
    {"#-1",   3, 3, 1, 2, 4, 0, 3, 4}, {"#4",   2, 2, 1, 2, 4, 0, 3, 4}, {"#8",   2, 3, 1, 2, 4, 0, 3, 4}}};

/// Here to_memory is MOV's alone.
constexpr std::array<TableRow, 5> extended_cycles{{
    {"Rn",    5, 0, 1, 1, 3, 1, 2, 2}, {"@Rn",  5, 2, 2, 2, 4, 3, 3, 3}, {"@Rn+", 5, 3, 2, 2, 4, 3, 3, 3},
    {"#N",    0, 3, 2, 2, 4, 0, 3, 3}, {"x(Rn)", 5, 1, 3, 3, 5, 4, 4, 4}}};
// clang-format on

/// Times single instructions. Also expects each to fetch one word for each of its own, and to make exactly the accesses
/// that its schedule lists, one a cycle at most.
class Stopwatch {
 public:
  explicit Stopwatch(Variant variant) : rig_({}, variant) {}

  /// 0 for what is no instruction.
  Cycles cycles_of(unsigned instruction) {
    rig_.load(code_start, {instruction, 0x1000, 0x1200});
    rig_.core().reset();
    rig_.state().r.fill(0x2000);
    rig_.state().r[SR] = rig_.state().r[CG] = 0;
    const std::optional<Disassembly> shown = rig_.core().disassemble(code_start);
    if (!shown) return 0;
    const test::Watch watch(rig_.core(), [&](const Retirement& retired) {
      std::set<Cycles> busy;
      for (const DataAccess& access : retired.accesses) busy.insert(access.cycle - retired.start);
      for (const engine::Timing::Access& fetch : retired.timing->fetches) busy.insert(fetch.cycle);
      EXPECT_EQ(retired.timing->fetches.size(), shown->bytes / word) << shown->text;
      EXPECT_EQ(retired.timing->data_accesses, retired.accesses.size()) << shown->text;
      EXPECT_EQ(busy.size(), retired.accesses.size() + shown->bytes / word) << shown->text;
    });
    return rig_.step();
  }

  void expect_row(const TableRow& row, unsigned last_opcode_to_memory) {
    SCOPED_TRACE(row.source);
    for (const unsigned size : {0x00, 0x40}) {
      for (unsigned opcode = 4; opcode <= 0xF; ++opcode) {
        const unsigned first = opcode << 12 | row.reg << 8 | size | row.as << 4;
        EXPECT_EQ(cycles_of(first | 6), row.to_register) << opcode;
        EXPECT_EQ(cycles_of(first | PC), row.to_pc) << opcode;
        if (opcode > last_opcode_to_memory) continue;
        for (const unsigned base : std::array<unsigned, 3>{6, PC, SR})
          EXPECT_EQ(cycles_of(first | 0x80 | base), row.to_memory) << opcode;
      }
      const unsigned operand = size | row.as << 4 | row.reg;
      for (const unsigned rotate : {0x1000, 0x1100}) EXPECT_EQ(cycles_of(rotate | operand), row.shift);
      for (const unsigned on_words : {0x1080, 0x1180})
        EXPECT_EQ(cycles_of(on_words | operand), size == 0 ? row.shift : 0);
      EXPECT_EQ(cycles_of(0x1200 | operand), row.push);
      EXPECT_EQ(cycles_of(0x1280 | operand), size == 0 ? row.call : 0);
    }
  }

  void expect_jumps(Cycles jump, Cycles ret) {
    for (unsigned condition = 0; condition < 8; ++condition) EXPECT_EQ(cycles_of(0x2005 | condition << 10), jump);
    EXPECT_EQ(cycles_of(0x4130), ret);
    EXPECT_EQ(cycles_of(0x1300), 5);
  }

 private:
  Msp430Rig rig_;
};

TEST(Msp430Cycles, AreThoseOfTheUsersGuide) {
  Stopwatch stopwatch(Variant::stock);
  for (const TableRow& row : stock_cycles) stopwatch.expect_row(row, 0xF);
  stopwatch.expect_jumps(2, 3);
}

TEST(Msp430Cycles, AreShorterWithTheExtensionForMovesJumpsPushesAndCalls) {
  Stopwatch stopwatch(Variant::extended);
  for (const TableRow& row : extended_cycles) stopwatch.expect_row(row, 0x4);
  stopwatch.expect_jumps(1, 2);
  EXPECT_EQ(stopwatch.cycles_of(0x5586), 4);  // add r5, x(r6)
}

TEST(Msp430Instruction, ByteSubtractionBorrowsAndClearsTheHighByte) {
  Msp430Rig rig({0x8365});  // sub.b #2, r5
  rig.set_reg("r5", 0xAB00);
  rig.step();
  EXPECT_EQ(rig.reg("r5"), 0xFE);
  EXPECT_EQ(rig.reg("sr"), 1U << N);
}

TEST(Msp430Instruction, DecimalAdditionCarriesThroughEveryDigit) {
  Msp430Rig rig({0xA315, 0xA076, 0x0038});  // dadd #1, r5; dadd.b #0x38, r6
  rig.set_reg("r5", 0x9999);
  rig.set_reg("r6", 0x1245);
  rig.step();
  EXPECT_EQ(rig.reg("r5"), 0);
  EXPECT_EQ(rig.reg("sr"), 1U << C | 1U << Z);
  rig.step();
  EXPECT_EQ(rig.reg("r6"), 0x84);
  EXPECT_EQ(rig.reg("sr"), 1U << N);
}

TEST(Msp430Instruction, BytesTakeAWordOfTheStack) {
  Msp430Rig rig({0x1245, 0x4176, 0x4777});  // push.b r5; mov.b @sp+, r6; mov.b @r7+, r7
  rig.set_reg("r5", 0x1234);
  rig.set_reg("r7", stack_top - 1);
  rig.load(stack_top - 2, {0xABCD});
  rig.step();
  EXPECT_EQ(rig.reg("sp"), stack_top - 2);
  EXPECT_EQ(rig.word_at(stack_top - 2), 0xAB34);
  rig.step(2);
  EXPECT_EQ(rig.reg("sp"), stack_top);
  EXPECT_EQ(rig.reg("r6"), 0x34);
  EXPECT_EQ(rig.reg("r7"), 0xAB);
}

TEST(Msp430Instruction, BitZeroOfSpPcAndWordAddressesIsIgnored) {
  Msp430Rig rig({0x4501, 0x4526, 0x4500});  // mov r5, sp; mov @r5, r6; br r5
  rig.set_reg("r5", 0x2001);
  rig.load(0x2000, {0x1234, 0x5678});
  rig.step(3);
  EXPECT_EQ(rig.reg("sp"), 0x2000);
  EXPECT_EQ(rig.reg("r6"), 0x1234);
  EXPECT_EQ(rig.core().pc(), 0x2000);
}

TEST(Msp430Instruction, AResultInSrBeatsTheFlagsAndR3KeepsNothing) {
  Msp430Rig rig({0x5322, 0x4333, 0x4305});  // add #2, sr; mov #-1, r3; clr r5
  rig.step(3);
  EXPECT_EQ(rig.reg("sr"), 2);
  EXPECT_EQ(rig.reg("r5"), 0);
}

TEST(Msp430Instruction, AnUndefinedWordOrAnUnmappedAddressIsAFaultAtItsPc) {
  for (const std::uint32_t first : {0x0000, 0x1380, 0x1301, 0x1400, 0x1030, 0x4215}) {  // the last: mov &0x10, r5
    Msp430Rig rig({0x4303, first, 0x0010});
    const Stop stop = rig.run();
    EXPECT_EQ(stop.reason, StopReason::fault) << first;
    EXPECT_EQ(stop.pc, code_start + 2);
  }
}

TEST(Msp430Instruction, OneWhoseExtensionWordIsMissingIsAFault) {
  Msp430Rig rig;
  rig.load(0xFFFE, {0x4035});  // mov #..., r5
  rig.core().set_pc(0xFFFE);
  EXPECT_EQ(rig.run().pc, 0xFFFE);
}

TEST(Msp430Instruction, DisassemblyShowsEveryAddressingMode) {
  const std::vector<std::pair<std::vector<std::uint32_t>, std::string>> cases{
      {{0x45B2, 0x0134}, "mov @r5+, &0x134"},
      {{0x55D1, 0xFFFE, 4}, "add.b -2(r5), 4(sp)"},
      {{0x9090, 0x10, 0x20}, "cmp 0x4012, 0x4024"},
      {{0xF032, 0x1234}, "and #0x1234, sr"},
      {{0x8335}, "sub #-1, r5"},
      {{0x4025}, "mov @pc, r5"},
      {{0x1165}, "rra.b @r5"},
      {{0x1085}, "swpb r5"},
      {{0x1232}, "push #8"},
      {{0x23FF}, "jne 0x4000"},
      {{0xC312}, "clrc"},
      {{0xD222}, "setn"}};
  for (const auto& [code, text] : cases) {
    const Disassembly shown = Msp430Rig(code).core().disassemble(code_start).value();
    EXPECT_EQ(shown.text, text);
    EXPECT_EQ(shown.bytes, word * code.size());
  }
}

TEST(Msp430Paths, Agree) {
  const auto prepare = [](test::CoreRig& rig, std::mt19937_64& random) {
    randomise(rig, random);
    rig.load(0xFFE0 + 2 * 3, {code_start + 0x100, code_start + 0x200});
    rig.set_reg("sr", rig.reg("sr") | (random() & sr::gie));
  };
  test::expect_paths_agree({system_of(), code_start, prepare, {3, 4}, 6});
}

TEST(Msp430, AStoreChangesTheNextInstructionOfTheRunningBlock) {
  // Each round adds 1 to the constant of the instruction behind the store.
  Msp430Rig rig({0x5392 /* inc &constant */, code_start + 6, 0x5035 /* add #constant, r5 */, 0x100, 0x8314 /* dec r4 */,
                 0x23FA /* jnz start */, 0x3FFF /* jmp $ */});
  rig.state().r[4] = 3;
  EXPECT_EQ(rig.run().reason, StopReason::halt);
  EXPECT_EQ(rig.state().r[5], 0x101 + 0x102 + 0x103);
  EXPECT_EQ(rig.core().instructions(), 3 * 4 + 1);
}

}  // namespace
}  // namespace eccvp::msp430
