// Native code in the situations that random programs do not reach, on MSP430 programs.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "models/cpu/msp430/msp430_rig.hpp"

namespace eccvp {
namespace {

using msp430::code_start;
using msp430::memory_space;
using msp430::Msp430Rig;

constexpr unsigned rounds = 1000;

/// The body, and then `dec r4; jnz start; jmp $`.
std::vector<std::uint32_t> looped(std::vector<std::uint32_t> body) {
  body.push_back(0x8314);
  body.push_back(0x2400 - body.size() - 1);
  body.push_back(0x3FFF);
  return body;
}

void run_rounds(test::CoreRig& rig) {
  rig.board.resume();
  rig.set_reg("r4", rounds);
  rig.core().set_pc(code_start);
  ASSERT_EQ(rig.run().reason, StopReason::halt);
}

TEST(Translation, TakesOverAHotLoop) {
  Msp430Rig rig(looped({0x5405 /* add r4, r5 */}));
  run_rounds(rig);
  EXPECT_EQ(rig.reg("r5"), rounds * (rounds + 1) / 2 % 0x10000);
  EXPECT_EQ(rig.core().now(), 4 * rounds + 2);
  EXPECT_GT(rig.core().translated_instructions(), rig.core().instructions() * 9 / 10);
}

TEST(Translation, EndsWhenItsCodeIsChanged) {
  // The second loop, which is hot too, stores through a pointer that walks up into the first one's constant.
  std::vector<std::uint32_t> program = looped({0x5035 /* add #1, r5 */, 1});
  const Address second = code_start + 2 * program.size();
  for (const std::uint32_t unit : looped({0x5326 /* incd r6 */, 0x5396 /* inc 0(r6) */, 0})) program.push_back(unit);
  Msp430Rig rig(program);
  run_rounds(rig);

  rig.write(memory_space, code_start, 0x5034, 2);  // which the walk makes an addition to r5 again
  rig.board.resume();
  rig.set_reg("r4", rounds);
  rig.set_reg("r6", code_start + 2 - 2 * rounds);
  rig.core().set_pc(second);
  rig.run();
  run_rounds(rig);
  EXPECT_EQ(rig.reg("r5"), 3 * rounds);

  // This time nothing but the program's own store tells the engine.
  rig.board.resume();
  rig.set_reg("r4", 1);
  rig.set_reg("r6", code_start);
  rig.core().set_pc(second);
  rig.run();
  run_rounds(rig);
  EXPECT_EQ(rig.reg("r5"), 6 * rounds);
  EXPECT_GT(rig.core().translated_instructions(), rig.core().instructions() * 8 / 10);
}

TEST(Translation, AStoreThatWasInlineSeesCodeThatIsDecodedLater) {
  constexpr Address routine = 0x5000;
  Msp430Rig rig(looped({0x4782 /* mov r7, &constant */, routine + 2}));
  rig.load(routine, {0x4035 /* mov #constant, r5 */, 0, 0x3FFF});
  for (const std::uint32_t constant : {0x1111, 0x2222}) {
    rig.set_reg("r7", constant);
    run_rounds(rig);
    rig.board.resume();
    rig.core().set_pc(routine);
    rig.run();
    EXPECT_EQ(rig.reg("r5"), constant);
  }
}

TEST(Translation, UndoesItsStoresWhenAGuardFails) {
  constexpr Address counter = 0x300, pointer = 0x302, device = 0x100;
  Msp430Rig rig(looped({0x5392 /* inc &counter */, counter, 0x4625 /* mov @r6, r5 */, 0x5517 /* add 0(r5), r7 */, 0}));
  rig.buses[memory_space].registers.add("ONE", device, 2, 1);
  rig.write(memory_space, counter, 0, 2);
  rig.write(memory_space, 0x400, 0, 2);
  rig.set_reg("r6", pointer);
  for (const Address target : {Address{0x400}, device}) {
    rig.write(memory_space, pointer, target, 2);
    run_rounds(rig);
  }
  EXPECT_EQ(rig.word_at(counter), 2 * rounds);
  EXPECT_EQ(rig.reg("r7"), rounds);
  EXPECT_GT(rig.core().translated_instructions(), 4 * rounds);
}

TEST(Translation, LearnsASecondMemory) {
  test::CoreSystem system = msp430::system_of();
  system.memories.push_back({"table", memory_space, 0x100, 0x100, false, 2});
  test::CoreRig rig(system);
  rig.load(code_start, looped({0x5517 /* add 0(r5), r7 */, 0, 0xE035 /* xor #0x300, r5 */, 0x300}));
  rig.write(memory_space, 0x100, 1, 2);
  rig.write(memory_space, 0x200, 2, 2);
  rig.core().reset();
  rig.set_reg("r5", 0x100);
  run_rounds(rig);
  EXPECT_EQ(rig.reg("r7"), 3 * rounds / 2);
  EXPECT_GT(rig.core().translated_instructions(), rig.core().instructions() * 9 / 10);
  EXPECT_EQ(rig.board.ledger.total_activity()["table"]["reads"], rounds / 2);
}

/// All that the ledger knows of each context.
std::vector<std::string> contexts_of(const test::CoreRig& rig) {
  std::vector<std::string> lines;
  for (const Context& each : rig.board.ledger.contexts()) {
    lines.push_back(fmt::format("{:#x}: {} calls of {} to {} cycles, {} in all, {} instructions, {}", each.function,
                                each.calls, each.shortest_call, each.longest_call, each.cycles, each.instructions,
                                rig.board.ledger.activity(each)));
  }
  return lines;
}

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

TEST(Translation, FollowsCallsAsTheHandlersDo) {
  for (const bool has_symbols : {true, false}) {
    for (const auto& shape : shapes) {
      EXPECT_EQ(after_calls(true, has_symbols, shape), after_calls(false, has_symbols, shape));
    }
  }
}

TEST(Translation, LeavesAHelperOnlyOnceTheProgramHasArrived) {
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

TEST(Translation, KeepsOneArmOfEachFork) {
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

TEST(Translation, ACacheLosesTheLineThatWasLeastRecentlyUsed) {
  for (const FlashLines::Shape shape : {FlashLines::Shape{8, 8, 8}, {8, 16, 8}, {8, 16, 2}, {8, 16, 4}, {8, 32, 2}}) {
    for (const std::uint32_t mask : {0x0E, 0x1E, 0x7E, 0xFE}) {
      for (Address seldom = 0x100; seldom < 0x140; seldom += 8) {
        ASSERT_EQ(after_reads(true, shape, mask, seldom), after_reads(false, shape, mask, seldom))
            << shape.lines << " lines in " << shape.ways << " ways, mask " << mask << ", offset " << seldom;
      }
    }
  }
}

TEST(Translation, UsesDevicesInTheirCycles) {
  Msp430Rig native(uses_of_logger), plain(uses_of_logger);
  const Logger native_device(native), plain_device(plain);
  plain.core().translate_after(std::nullopt);
  for (Msp430Rig* rig : {&native, &plain}) {
    rig->set_reg("r6", Logger::address);
    run_rounds(*rig);
    rig->core().settle();
  }
  EXPECT_EQ(native_device.log, plain_device.log);
  EXPECT_EQ(contexts_of(native), contexts_of(plain));
  EXPECT_GT(native.core().translated_instructions(), native.core().instructions() * 8 / 10);
}

TEST(Translation, PassesOnWhatADeviceThrows) {
  Msp430Rig rig(uses_of_logger);
  Logger device(rig);
  device.fails_at = 2 * rounds;
  rig.set_reg("r6", Logger::address);
  EXPECT_THROW(run_rounds(rig), std::runtime_error);
  EXPECT_LT(device.log.size(), device.fails_at + 4);
}

/// Its result is the cycle of the last write, and is not ready for some cycles after it.
struct Stamper {
  static constexpr Address address = 0x130;

  Stamper(test::CoreRig& rig, Cycles delay) : latency(delay) {
    const auto stamp = [](void* device, Cycles now) {
      auto& self = *static_cast<Stamper*>(device);
      self.result = now;
      self.ready = now + self.latency;
    };
    const Latch latch{&result, &ready, &written, 0, stamp, this, latency};
    rig.buses[memory_space]
        .registers.add("STAMP", address, 2)
        .reads([this](Cycles) { return result; })
        .after_read([this](RegisterAccess& access) { early_reads += access.now < ready; })
        .writes([latch](std::uint32_t value, RegisterAccess& access) { latch.write(value, access.now); })
        .latch = latch;
  }

  Cycles latency;
  Cycles ready = 0;
  std::uint32_t result = 0;
  std::uint32_t written = 0;
  unsigned early_reads = 0;
};

TEST(Translation, KeepsALatchsTiming) {
  const std::vector<std::uint32_t> write{0x4482 /* mov r4, &STAMP */, Stamper::address};
  const std::vector<std::uint32_t> read{0x5215 /* add &STAMP, r5 */, Stamper::address};
  // The read waits for a write in its own block, or in the one before.
  for (auto [body, rest] : {std::pair(write, read), std::pair(read, write)}) {
    body.insert(body.end(), rest.begin(), rest.end());
    for (Cycles latency = 0; latency < 10; ++latency) {
      SCOPED_TRACE(latency);
      Msp430Rig native(looped(body)), plain(looped(body));
      const Stamper native_device(native, latency), plain_device(plain, latency);
      plain.core().translate_after(std::nullopt);
      run_rounds(native);
      run_rounds(plain);
      EXPECT_EQ(native.reg("r5"), plain.reg("r5"));
      EXPECT_EQ(native_device.written, 1);
      EXPECT_EQ(native_device.early_reads, plain_device.early_reads);
      if (latency == 0) {
        EXPECT_GT(native.core().translated_instructions(), 3 * rounds);
      }
      if (latency == 9) {
        EXPECT_GE(plain_device.early_reads, rounds - 1);
      }
    }
  }
}

TEST(Translation, AForkedChildHasCodeOfItsOwn) {
  Msp430Rig rig(looped({0x5035 /* add #1, r5 */, 1}));
  run_rounds(rig);
  const pid_t child = fork();
  if (child == 0) {
    run_rounds(rig);
    // Code elsewhere in the RAM ends every translation, so the next takes the first one's place.
    rig.load(code_start + 8, {0x4030 /* br #0x5000 */, 0x5000});
    rig.load(0x5000, {0x3FFF});
    rig.write(memory_space, code_start + 2, 5, 2);
    run_rounds(rig);
    run_rounds(rig);
    _exit(rig.reg("r5") == 12 * rounds ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  run_rounds(rig);
  EXPECT_EQ(rig.reg("r5"), 2 * rounds);
}

}  // namespace
}  // namespace eccvp
