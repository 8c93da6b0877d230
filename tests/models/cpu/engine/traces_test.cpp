// Traces through calls, helpers and forks, in a ROM and in flashes, beside the handlers.

#include "models/cpu/engine/hot_loops.hpp"

namespace eccvp::hot_loops {
namespace {

/// With its code in a ROM, which has these lines if any.
struct RomRig : test::CoreRig {
  explicit RomRig(std::optional<FlashLines::Shape> shape) : CoreRig(system()) {
    if (auto& rom = buses[memory_space].memories[1]; shape) {
      rom.lines = std::make_unique<FlashLines>(rom.bytes.data(), *shape, FlashLines::Timing{3, true},
                                               board.part.flash_timing, board.ledger.counter("rom", "fills"));
    }
    load(0xFFFE, {code_start});
  }

  static test::CoreSystem system() {
    test::CoreSystem system = msp430::system_of();
    system.memories = {{"ram", memory_space, 0x200, code_start - 0x200, true, 2},
                       {"rom", memory_space, code_start, 0x10000 - code_start, false, 2}};
    return system;
  }
};

const std::vector<std::optional<FlashLines::Shape>> shapes{
    std::nullopt, {{4, 1, 1}}, {{8, 4, 2}}, {{8, 16, 4}}, {{16, 64, 8}}};

/// After a loop of calls has run with native code or without.
std::vector<std::string> after_calls(bool native, bool has_symbols, std::optional<FlashLines::Shape> shape) {
  constexpr Address leaf = 0x5000, forked = 0x5100, tail = 0x5200, skipper = 0x5300, outer = 0x5400, helper = 0x5500;
  constexpr std::uint32_t call = 0x12B0, ret = 0x4130, jump = 0x4030;
  RomRig rig(shape);
  rig.load(code_start, looped({call, leaf, call, forked, call, outer, 0x1286 /* call r6 */, 0xE036 /* xor #.., r6 */,
                               leaf ^ forked, call, skipper, 0x5317 /* inc r7 */}));
  rig.load(leaf, {0x5405 /* add r4, r5 */, ret});
  rig.load(forked, {0xB314 /* bit #1, r4 */, 0x2401 /* jz */, 0x5318 /* inc r8 */, ret});
  rig.load(tail, {jump, leaf});
  rig.load(skipper, {0x53A1 /* incd 0(sp) */, 0, ret});
  rig.load(outer, {0x1204 /* push r4 */, call, tail, call, leaf, jump, helper, 0x4139 /* pop r9 */, jump, tail});
  rig.load(helper, {0x531A /* inc r10 */, jump, outer + 14});
  for (const Address each : {code_start, leaf, forked, tail, skipper, outer, helper}) {
    if (has_symbols) rig.core().mark(each, Mark::function);
  }
  rig.core().reset();
  rig.set_reg("sp", msp430::stack_top);
  rig.set_reg("r6", leaf);
  if (!native) rig.core().translate_after(std::nullopt);
  run_rounds(rig);
  EXPECT_EQ(rig.reg("r7"), 0);
  EXPECT_EQ(rig.core().translated_instructions() > rig.core().instructions() * 9 / 10, native);
  return contexts_of(rig);
}

TEST(Traces, FollowsCallsAsTheHandlersDo) {
  for (const bool has_symbols : {true, false}) {
    for (const auto& shape : shapes) {
      EXPECT_EQ(after_calls(true, has_symbols, shape), after_calls(false, has_symbols, shape));
    }
  }
}

TEST(Traces, LeavesAHelperOnlyOnceTheProgramHasArrived) {
  constexpr Address function = 0x5000, helper = 0x5100, cases = function + 8;
  for (const auto& shape : shapes) {
    RomRig native(shape), plain(shape);
    plain.core().translate_after(std::nullopt);
    for (RomRig* rig : {&native, &plain}) {
      rig->load(code_start, {0x12B0 /* call */, function});
      rig->load(function, {0xE326 /* xor #2, r6 */, 0x5317 /* inc r7 */, 0x4030 /* br */, helper, 0x5318 /* inc r8 */,
                           0x3FFA /* jmp function */});
      rig->load(helper, {0x4609 /* mov r6, r9 */, 0x5039 /* add #.., r9 */, cases, 0x4900 /* br r9 */});
      for (const Address each : {code_start, function, helper}) rig->core().mark(each, Mark::function);
      rig->core().reset();
      rig->set_reg("sp", msp430::stack_top);
      rig->set_reg("r6", 0);
    }
    for (Cycles stretch = 300; stretch < 400; ++stretch) {
      for (RomRig* rig : {&native, &plain}) {
        rig->board.resume();
        rig->board.settings.max_cycles = rig->core().now() + stretch;
        rig->run();
        rig->core().settle();
      }
      ASSERT_EQ(native.board.ledger.current().function, plain.board.ledger.current().function);
      ASSERT_EQ(contexts_of(native), contexts_of(plain));
    }
    EXPECT_GT(native.core().translated_instructions(), native.core().instructions() / 2);
  }
}

TEST(Traces, KeepsOneArmOfEachFork) {
  constexpr Address counter = 0x300;
  for (const auto& shape : shapes) {
    RomRig native(shape), plain(shape);
    plain.core().translate_after(std::nullopt);
    for (RomRig* rig : {&native, &plain}) {
      // A shift register, whose bits choose between two arms, skip a store, and walk a pointer through the code.
      rig->load(code_start, looped({0x5505 /* rla r5 */, 0x2803 /* jnc */, 0xE035 /* xor #.., r5 */, 0x1021,
                                    0x3C01 /* jmp */, 0x5316 /* inc r6 */, 0x3002 /* jn */, 0x5392 /* inc &counter */,
                                    counter, 0x4508 /* mov r5, r8 */, 0xF038 /* and #.., r8 */, 0x7E,
                                    0x5817 /* add code_start(r8), r7 */, code_start}));
      rig->write(memory_space, counter, 0, 2);
      rig->core().reset();
      rig->set_reg("r5", 1);
      run_rounds(*rig);
    }
    EXPECT_GT(native.core().translated_instructions(), native.core().instructions() * 9 / 10);
    plain.core().settle();
    EXPECT_EQ(contexts_of(native), contexts_of(plain));
    EXPECT_EQ(native.read(memory_space, counter, 2), plain.read(memory_space, counter, 2));
    for (const char* name : {"r5", "r6", "r7", "sr"}) EXPECT_EQ(native.reg(name), plain.reg(name)) << name;
  }
}

/// Two registers that log each access. Some stall, and one sets an alarm or throws.
struct Logger {
  static constexpr Address address = 0x140;

  explicit Logger(test::CoreRig& rig) : alarm(rig.board.timeline, [&](Cycles) { hear(rig, rig.core().now(), 0); }) {
    for (const Address at : {address, address + 2}) {
      rig.buses[memory_space]
          .registers.add("LOG", at, 2)
          .reads([at](Cycles now) { return at + now; })
          .after_read([this, &rig, at](RegisterAccess& access) {
            hear(rig, access.now, at);
            access.stall = log.size() % 5 == 0 ? 3 : 0;
          })
          .writes([this, &rig](std::uint32_t value, RegisterAccess& access) {
            hear(rig, access.now, value);
            if (log.size() % 7 == 0) alarm.set(access.now + 2);
            if (log.size() >= fails_at) throw std::runtime_error("a device's own error");
          });
    }
  }

  void hear(test::CoreRig& rig, Cycles now, std::uint32_t value) {
    log.push_back({now, rig.board.program_counter(), value});
  }

  std::vector<std::array<std::uint64_t, 3>> log;
  std::size_t fails_at = SIZE_MAX;
  Alarm alarm;
};

const std::vector<std::uint32_t> uses_of_logger =
    looped({0x5625 /* add @r6, r5 */, 0xE326 /* xor #2, r6 */, 0x5582 /* add r5, &LOG */, Logger::address,
            0x5507 /* add r5, r7 */, 0x47C6 /* mov.b r7, 0(r6) */, 0});

/// After a loop that reads a flash in three ways: at random within `mask`, from a new line in every 64th round, and
/// from one line in every 32nd.
std::vector<std::string> after_reads(bool native, FlashLines::Shape shape, std::uint32_t mask, Address seldom) {
  constexpr Address table = 0x6000;
  RomRig rig(shape);
  rig.load(code_start, looped({0x5505 /* rla r5 */,
                               0x2802 /* jnc */,
                               0xE035 /* xor #.., r5 */,
                               0x1021,
                               0x4508 /* mov r5, r8 */,
                               0xF038 /* and #.., r8 */,
                               mask,
                               0x5817 /* add table(r8), r7 */,
                               table,
                               0x4408 /* mov r4, r8 */,
                               0x1108 /* rra r8 */,
                               0x1108,
                               0x1108,
                               0x5857 /* add.b table(r8), r7 */,
                               table,
                               0xB034 /* bit #.., r4 */,
                               0x1F,
                               0x2002 /* jnz */,
                               0x5217 /* add &.., r7 */,
                               table + seldom}));
  rig.core().translate_after(native ? std::optional<std::uint16_t>(8) : std::nullopt);
  rig.core().reset();
  rig.set_reg("r5", 1);
  run_rounds(rig);
  EXPECT_EQ(rig.core().translated_instructions() > rig.core().instructions() * 9 / 10, native);
  return contexts_of(rig);
}

TEST(Traces, ACacheLosesTheLineThatWasLeastRecentlyUsed) {
  for (const FlashLines::Shape shape : {FlashLines::Shape{8, 8, 8}, {8, 16, 8}, {8, 16, 2}, {8, 16, 4}, {8, 32, 2}}) {
    for (const std::uint32_t mask : {0x0E, 0x1E, 0x7E, 0xFE}) {
      for (Address seldom = 0x100; seldom < 0x140; seldom += 8) {
        ASSERT_EQ(after_reads(true, shape, mask, seldom), after_reads(false, shape, mask, seldom))
            << shape.lines << " lines in " << shape.ways << " ways, mask " << mask << ", offset " << seldom;
      }
    }
  }
}

}  // namespace
}  // namespace eccvp::hot_loops
