// Native code in the situations that random programs do not reach, on MSP430 programs.

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "models/cpu/engine/hot_loops.hpp"

namespace eccvp::hot_loops {
namespace {

using msp430::Msp430Rig;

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
}  // namespace eccvp::hot_loops
