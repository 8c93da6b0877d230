// Each instruction as the last of the code space, where a chip's PC wraps to 0 and a run that gets no further stops.

#include <gtest/gtest.h>

#include "eccvp/platforms/builder/built_ins.hpp"
#include "eccvp/platforms/builder/rtl_catalog.hpp"
#include "eccvp/platforms/tools/signoff/core_runs.hpp"

namespace eccvp {
namespace {

using Bytes = std::vector<std::uint8_t>;

void put_code(stimulus::CoreRig& rig, Address address, const Bytes& bytes) {
  rig.core().poke(rig.core().architecture().code_space, address, bytes.data(), bytes.size());
}

/// Arranges that the code at `start` leads to `instruction`, at `address`.
using Way = std::function<void(stimulus::CoreRig& rig, Address start, Address address, const Bytes& instruction)>;

Way by_jump(const std::function<std::uint64_t(std::uint64_t address)>& jump) {
  return [jump](stimulus::CoreRig& rig, Address start, Address address, const Bytes& instruction) {
    Bytes bytes(8);
    to_bytes(jump(address), bytes.data(), bytes.size());
    put_code(rig, start, bytes);
    put_code(rig, address, instruction);
  };
}

/// Without its operands, a branch leads to address 0, which is also where not taking it does.
std::vector<Bytes> samples_of_each_instruction(const engine::Engine& core, std::mt19937_64& random) {
  stimulus::RandomCode code(core, random);
  std::vector<Bytes> samples;
  for (const engine::Instruction* entry : code.entries()) {
    const bool branches = entry->row->flow == engine::Flow::branch;
    const engine::Code bare = core.decoder().unpack(entry->row->encoding.match());
    const auto decoded = core.decoder().decode(bare, 0, core.mode());
    for (unsigned i = 0; i < (branches ? 6 : 1); ++i) {
      if (decoded) samples.emplace_back(bare.bytes.begin(), bare.bytes.begin() + decoded->next_pc);
      if (const auto drawn = code.draw(*entry, 0)) samples.push_back(drawn->bytes);
    }
  }
  return samples;
}

void expect_agreement_at_the_end(const std::string& name, const Way& way) {
  const ComponentType& type = *built_ins().find(name);
  const Settings settings = Settings::defaults(type.parameters);
  const std::size_t space = type.architecture->code_space;
  const std::uint64_t end = type.architecture->spaces[space].size;
  stimulus::RandomPrograms kind = stimulus::random_programs(type).front();
  if (end == 1ULL << 32) kind.memories.push_back({"top", space, 0xFFFFFF00, 0x100, false});
  kind.program_bytes = 0;
  kind.cycles = 100;

  std::vector<Bytes> samples;
  std::size_t next = 0;
  kind.prepare = [&, usual = kind.prepare](stimulus::CoreRig& rig, std::mt19937_64& random) {
    if (samples.empty()) samples = samples_of_each_instruction(rig.core(), random);
    const Address start = usual(rig, random);
    const Bytes& instruction = samples[next++ % samples.size()];
    way(rig, start, end - instruction.size(), instruction);
    return start;
  };

  rtl::Block block(find_rtl_block(built_in_rtl_blocks(), type.name, settings)->library);
  signoff::CoreTally tally;
  for (std::uint64_t series = 0; next <= samples.size() && !tally.mismatch; series += 3) {  // without interrupts
    signoff::CoreRun{type, settings, kind, series, 100}.compare(block, tally);
  }
  ASSERT_FALSE(tally.mismatch) << tally.description;
  EXPECT_GT(tally.retired.size(), tally.possible.size() * 8 / 10);
}

TEST(EndOfCode, OnTheAvr) {
  expect_agreement_at_the_end("atmega128", by_jump([](std::uint64_t to) { return 0x940C | to / 2 << 16; }));
}

TEST(EndOfCode, OnThe8051) {
  expect_agreement_at_the_end("cc1010", by_jump([](std::uint64_t to) { return 0x02 | to >> 8 << 8 | to % 256 << 16; }));
}

TEST(EndOfCode, OnNeptun) {
  expect_agreement_at_the_end("neptun", by_jump([](std::uint64_t to) { return 0x28ULL << 58 | to / 8; }));
}

TEST(EndOfCode, OnTheCortexM0Plus) {  // ldr r0, [pc]; bx r0
  expect_agreement_at_the_end("cortex-m0plus", by_jump([](std::uint64_t to) { return 0x47004800 | (to | 1) << 32; }));
}

TEST(EndOfCode, OnRiscV) {  // jalr from x0
  expect_agreement_at_the_end("rv32imc", by_jump([](std::uint64_t to) { return 0x67 | to % 0x1000 << 20; }));
}

/// Its last word is the reset vector, so the program itself has to put the instruction there.
TEST(EndOfCode, OnTheMsp430) {
  expect_agreement_at_the_end("msp430", [](stimulus::CoreRig& rig, Address start, Address to, const Bytes& bytes) {
    std::vector<std::uint32_t> code;
    for (Address at = 0; at < bytes.size(); at += 2) {
      code.insert(code.end(), {0x40B2, static_cast<std::uint32_t>(from_bytes(&bytes[at], 2)), to + at});  // mov #, &
    }
    code.insert(code.end(), {0x4030, to});  // br #
    rig.load(start, code);
  });
}

}  // namespace
}  // namespace eccvp
