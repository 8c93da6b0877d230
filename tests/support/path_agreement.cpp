#include "support/path_agreement.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "support/random_code.hpp"
#include "support/taint_soundness.hpp"

namespace eccvp::test {
namespace {

enum class Way : std::uint8_t { fast, native, observed, over_the_bus };
constexpr std::array<const char*, 4> way_names{"fast", "native", "observed", "over the bus"};

constexpr std::size_t program_bytes = 2048;
constexpr unsigned stretches = 150;

std::string counts_of(const Ledger& ledger, const Context& context, const std::string& core) {
  const Activity activity = ledger.activity(context);
  Cycles counted = 0;
  if (activity.count(core) != 0) {
    for (const auto& [event, count] : activity.at(core)) {
      if (event.rfind("cycles.", 0) == 0 || event == "stall_cycles" || event == "sleep_cycles") counted += count;
    }
  }
  EXPECT_EQ(counted, context.cycles) << "in the context of " << context.function;
  return fmt::format("{:#x}: {} calls, {} instructions, {}", context.function, context.calls, context.instructions,
                     activity);
}

void expect_accesses_are_scheduled(const Retirement& retired) {
  ASSERT_LE(retired.accesses.size(), retired.timing->data_accesses)
      << (retired.instruction != nullptr ? retired.instruction->row->syntax.text() : retired.timing->name);
}

/// Gives each ROM lines of some shape.
void make_flash(std::uint64_t seed, CoreRig& rig) {
  std::mt19937_64 random(seed);
  const FlashLines::Shape shape{2ULL << random() % 4, random() % 2 == 0 ? 1U : 4U << random() % 5, 2};
  const FlashLines::Timing timing{random() % 4, random() % 2 == 0};
  for (ArrayBus& bus : rig.buses) {
    for (ArrayBus::Memory& memory : bus.memories) {
      if (memory.writable) continue;
      memory.lines = std::make_unique<FlashLines>(memory.bytes.data(), shape, timing, rig.board.part.flash_timing,
                                                  rig.board.ledger.counter("flash", "line_fills"));
    }
  }
}

/// For every third seed, fills the free low addresses with registers, whose values tell when they were used. Some
/// accesses stall, and some need the engine.
void add_devices(std::uint64_t seed, CoreRig& rig) {
  if (seed % 3 != 1) return;
  const auto use = [&board = rig.board, uses = rig.board.ledger.counter("device", "uses")](RegisterAccess& access) {
    uses.add(1 + board.program_counter() % 16);
    if (access.now % 7 == 0) access.stall += 2;
    if (access.now % 11 == 0) board.timeline.leave_fast_path();
  };
  const Architecture& architecture = rig.core().architecture();
  ArrayBus& bus = rig.buses[architecture.device_space];
  const unsigned bytes = architecture.spaces[architecture.device_space].data_bytes;
  for (Address at = 0; at < 0x200; at += bytes) {
    const auto holds = [at](const ArrayBus::Memory& memory) { return at - memory.base < memory.bytes.size(); };
    if (std::any_of(bus.memories.begin(), bus.memories.end(), holds)) continue;
    Register& added = bus.registers.add("ANY", at, bytes);
    added.reads([&added](Cycles now) { return added.value + 5 * now; })
        .after_read(use)
        .writes([&added, use](std::uint32_t value, RegisterAccess& access) {
          added.value = value ^ access.now;
          use(access);
        });
  }
}

CoreSystem with_wait_states(std::uint64_t seed, CoreSystem system) {
  std::mt19937_64 random(seed);
  for (CoreSystem::Memory& memory : system.memories) memory.wait_states = seed % 2 == 0 ? 0 : random() % 3;
  return system;
}

/// What a profiler is told, which must add up to the ledger's figures in two ways.
class Profile final : public Profiler {
 public:
  void enter(const Context& context, Cycles now, const Progress& progress) override {
    add(by_entries_[std::exchange(entered_, context.index)], now - so_far_.first,
        progress.instructions - so_far_.second);
    so_far_ = {now, progress.instructions};
  }

  void add_calls(const Context& callee, Address /*site*/, std::uint64_t /*calls*/, Cycles cycles,
                 std::uint64_t instructions) override {
    add(by_entries_[callee.index], cycles, instructions);
    add(by_entries_[callee.parent->index], -cycles, -instructions);
  }

  void spend(const Context& context, Address pc, Cycles cycles, std::uint64_t instructions) override {
    if (cycles != 0) add(by_address_[context.index][pc], cycles, instructions);
  }

  void report(const Ledger& ledger, std::vector<std::string>& lines) {
    for (const Context& context : ledger.contexts()) {
      Spent sum;
      for (const auto& [pc, spent] : by_address_[context.index]) add(sum, spent.first, spent.second);
      EXPECT_EQ(sum, Spent(context.cycles, context.instructions)) << "in the profile of " << context.function;
      EXPECT_EQ(by_entries_[context.index], sum) << "in the profile of " << context.function;
      lines.push_back(fmt::format("{}", by_address_[context.index]));
    }
  }

 private:
  using Spent = std::pair<Cycles, std::uint64_t>;

  static void add(Spent& sum, Cycles cycles, std::uint64_t instructions) {
    sum = {sum.first + cycles, sum.second + instructions};
  }

  std::map<std::size_t, std::map<Address, Spent>> by_address_;
  std::map<std::size_t, Spent> by_entries_;
  std::size_t entered_ = 0;
  Spent so_far_;
};

/// What happened in one random program, as lines to compare.
std::vector<std::string> history(const RandomRuns& runs, std::uint64_t seed, Way way) {
  std::mt19937_64 random(seed);
  BoardSettings settings;
  settings.dmi = way != Way::over_the_bus;
  CoreRig rig(with_wait_states(seed, runs.system), settings);
  if (seed / 2 % 2 != 0) make_flash(seed, rig);
  engine::Engine& core = rig.core();
  Profile profile;
  if (seed % 5 < 2) core.set_profiler(&profile);
  core.translate_after(way == Way::native ? std::optional<std::uint16_t>(seed % 3 / 2) : std::nullopt);
  core.reset();
  runs.prepare(rig, random);

  const std::vector<RandomInstruction> program = RandomCode(core, random).program(runs.code_start, program_bytes);
  for (const RandomInstruction& each : program) {
    core.poke(core.architecture().code_space, each.decoded.pc, each.bytes.data(), each.bytes.size());
  }
  std::deque<RandomRequests> requests;
  for (const unsigned line : runs.interrupt_lines) requests.emplace_back(rig.board, core, line, seed);
  std::optional<Watch> watch;
  if (way == Way::observed) watch.emplace(core, expect_accesses_are_scheduled);

  // Random code soon faults or loops, so a run is many short stretches from random places.
  std::vector<std::string> lines;
  for (unsigned i = 0; i < stretches; ++i) {
    rig.board.resume();
    core.reset();
    runs.prepare(rig, random);
    core.set_pc(program[random() % program.size()].decoded.pc);
    rig.board.settings.max_cycles = core.now() + 1 + random() % 500;
    rig.run();
    lines.push_back(state_of(rig));
  }
  EXPECT_GT(core.instructions(), 2 * stretches) << "the programs hardly run";
  if (seed % 5 < 2) profile.report(rig.board.ledger, lines);
  for (const Context& context : rig.board.ledger.contexts())
    lines.push_back(counts_of(rig.board.ledger, context, core.name()));
  return lines;
}

// Random programs seldom get far. These blocks, and chains of blocks, are grown so that they do, which is where a
// translator can go wrong.

constexpr unsigned blocks_for_each_program = 8;
constexpr unsigned runs_of_a_block = 40;
constexpr unsigned runs_between_resets = 4;
constexpr std::size_t longest_block = 90;

struct GrownBlock {
  std::vector<std::uint8_t> bytes;
  Cycles cycles = 0;
};

void start(const RandomRuns& runs, std::uint64_t seed, CoreRig& rig) {
  std::mt19937_64 random(seed);
  rig.board.resume();
  runs.prepare(rig, random);
}

void fill_memories(std::uint64_t seed, CoreRig& rig) {
  std::minstd_rand random(seed + 1);
  for (ArrayBus& bus : rig.buses) {
    for (ArrayBus::Memory& memory : bus.memories) {
      if (memory.writable) std::generate(memory.bytes.begin(), memory.bytes.end(), [&] { return random() >> 8; });
    }
  }
}

bool has_skips(std::uint64_t seed) { return seed % 4 == 1 || seed % 8 == 7; }

bool branches(const engine::Decoded& decoded) { return decoded.flow == engine::Flow::branch; }

/// Over a few instructions, which makes a fork.
bool skips(const engine::Decoded& decoded) {
  return branches(decoded) &&
         std::min(decoded.operands.k - decoded.next_pc, decoded.operands.j - decoded.next_pc) <= 12;
}

/// Keeps each drawn instruction that gets on to the next from the seed's state, and ends with any at all. For odd
/// seeds, that may be a branch which is not taken.
GrownBlock grow_block(const RandomRuns& runs, std::uint64_t seed) {
  CoreRig rig(runs.system);
  add_devices(seed, rig);
  engine::Engine& core = rig.core();
  fill_memories(seed, rig);
  core.reset();
  start(runs, seed, rig);
  std::mt19937_64 random(~seed);
  RandomCode code(core, random);
  GrownBlock block;
  for (std::size_t left = 1 + random() % longest_block; left != 0;) {
    const Address pc = runs.code_start + block.bytes.size();
    const bool wants_branch = seed % 2 != 0 && left > 1 && random() % 4 == 0;
    RandomInstruction drawn = code.draw(pc);
    for (unsigned i = 0;
         wants_branch && i < 1000 && !(has_skips(seed) ? skips(drawn.decoded) : branches(drawn.decoded)); ++i)
      drawn = code.draw(pc);
    if (left > 1 && !wants_branch && engine::ends_block(drawn.decoded.flow)) continue;
    std::vector<std::uint32_t> saved;
    for (std::size_t i = 0; i < core.registers().size(); ++i) saved.push_back(core.read_register(i));
    core.poke(core.architecture().code_space, pc, drawn.bytes.data(), drawn.bytes.size());
    core.set_pc(pc);
    const Cycles cycles = rig.step();
    if (left == 1 || (core.pc() == drawn.decoded.next_pc && !rig.board.stopped() && !core.asleep())) {
      block.bytes.insert(block.bytes.end(), drawn.bytes.begin(), drawn.bytes.end());
      block.cycles += cycles;
      --left;
    } else {
      core.reset();
      start(runs, seed, rig);
      for (std::size_t i = 0; i < saved.size(); ++i) core.write_register(i, saved[i]);
    }
  }
  return block;
}

struct Share {
  std::uint64_t translated = 0;
  std::uint64_t all = 0;
};

/// Runs a block from states ever further from the one that it was translated in, so that its guards pass and fail.
std::vector<std::string> block_history(const RandomRuns& runs, std::uint64_t seed, const GrownBlock& block,
                                       Share* native) {
  CoreRig rig(with_wait_states(seed / 4, runs.system));
  if (seed / 2 % 2 != 0) make_flash(seed, rig);
  add_devices(seed, rig);
  engine::Engine& core = rig.core();
  fill_memories(seed, rig);
  core.poke(core.architecture().code_space, runs.code_start, block.bytes.data(), block.bytes.size());
  // A reset forgets which ways were rare, so a translation just after one has forks.
  const std::uint16_t entries = has_skips(seed) ? runs_between_resets : seed % 2;
  core.translate_after(native != nullptr ? std::optional(entries) : std::nullopt);
  std::optional<Watch> watch;
  if (native == nullptr) watch.emplace(core, expect_accesses_are_scheduled);
  std::mt19937_64 random(seed);
  std::vector<std::string> lines;
  for (unsigned i = 0; i < runs_of_a_block; ++i) {
    if (i % runs_between_resets == 0) core.reset();
    start(runs, i < runs_of_a_block / 2 ? seed : random(), rig);
    for (unsigned changes = i / 2 % 3; changes != 0; --changes) {
      const std::size_t index = random() % core.registers().size();
      core.write_register(index, core.read_register(index) ^ 1U << random() % (8 * core.registers()[index].bytes));
    }
    core.set_pc(runs.code_start);
    rig.board.settings.max_cycles = core.now() + block.cycles * (seed % 8 < 2 ? 1 : 1 + i % 8);
    rig.run();
    lines.push_back(state_of(rig));
  }
  core.settle();
  if (native != nullptr)
    *native = {native->translated + core.translated_instructions(), native->all + core.instructions()};
  for (const Context& context : rig.board.ledger.contexts())
    lines.push_back(counts_of(rig.board.ledger, context, core.name()));
  return lines;
}

void expect_same(const std::vector<std::string>& first, const std::vector<std::string>& second) {
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i)
    ASSERT_EQ(first[i], second[i]) << "line " << i;
  ASSERT_EQ(first.size(), second.size());
}

void expect_translations_agree(const RandomRuns& runs) {
  if (!ECCVP_NATIVE) GTEST_SKIP() << "this build has no native code";
  if (CoreRig(runs.system).core().decoder().set().state_of == nullptr) return;
  Share native;
  for (std::uint64_t seed = 0; seed < blocks_for_each_program * runs.programs; ++seed) {
    const GrownBlock block = grow_block(runs, seed);
    SCOPED_TRACE(fmt::format("seed {}, native against observed, on {:02x}", seed, fmt::join(block.bytes, "")));
    ASSERT_NO_FATAL_FAILURE(
        expect_same(block_history(runs, seed, block, &native), block_history(runs, seed, block, nullptr)));
  }
  EXPECT_GT(native.translated, native.all / 20) << "native code hardly runs";
}

// Programs and blocks cost far more to draw than to run. Long runs of one block, on ever new data, make up the numbers.

constexpr unsigned runs_of_a_long_history = 4096;

/// Each run has a new value in one more register. A register that leads the block astray is left alone from then on.
std::vector<std::string> long_history(const RandomRuns& runs, std::uint64_t seed, const GrownBlock& block, Way way,
                                      std::uint64_t wanted, Share& share) {
  CoreRig rig(runs.system);
  add_devices(seed, rig);
  engine::Engine& core = rig.core();
  fill_memories(seed, rig);
  core.poke(core.architecture().code_space, runs.code_start, block.bytes.data(), block.bytes.size());
  core.translate_after(way == Way::native ? std::optional<std::uint16_t>(seed % 2) : std::nullopt);
  std::optional<Watch> watch;
  if (way == Way::observed) watch.emplace(core, [](const Retirement&) {});

  std::vector<std::uint32_t> before(core.registers().size()), after(before.size());
  std::vector<std::size_t> free(before.size());
  std::iota(free.begin(), free.end(), 0);
  std::uint64_t digest = 0;
  const auto restart = [&] {
    core.reset();
    start(runs, seed, rig);
    core.read_registers(after);
  };
  const auto run = [&] {
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (after[i] != before[i]) core.write_register(i, before[i]);
    }
    core.set_pc(runs.code_start);
    rig.board.resume();
    rig.board.settings.max_cycles = core.now() + block.cycles;
    core.run(never);
    core.read_registers(after);
    digest = std::accumulate(after.begin(), after.end(), digest + core.now() + core.pc(),
                             [](std::uint64_t sum, std::uint32_t value) { return 33 * sum + value; });
    return rig.board.stopped().value().reason == StopReason::limit && !core.asleep() ? core.pc() : ~Address{0};
  };

  restart();
  before = after;
  const Address end = run();
  core.settle();  // which forgets that no branch was taken
  std::mt19937_64 random(seed);
  std::vector<std::string> lines;
  for (unsigned i = 1; i < std::min<std::uint64_t>(wanted, runs_of_a_long_history) && !free.empty(); ++i) {
    const auto index = free.begin() + std::ptrdiff_t(random() % free.size());
    const std::uint32_t old = std::exchange(before[*index], random() & low_bits(8 * core.registers()[*index].bytes));
    const bool got_through = run() == end && end != ~Address{0};
    if (i % 256 == 0) lines.push_back(fmt::format("{} {:x}", state_of(rig), digest));
    if (got_through) continue;
    before[*index] = old;
    free.erase(index);
    restart();
  }
  lines.push_back(fmt::format("{:x} {}", digest, rig.board.stopped() ? state_of(rig) : ""));
  core.settle();
  if (way == Way::native) share = {share.translated + core.translated_instructions(), share.all + core.instructions()};
  lines.push_back(fmt::format("{} instructions, {}", core.instructions(), rig.board.ledger.total_activity()));
  return lines;
}

void expect_long_runs_agree(RandomRuns runs, std::uint64_t wanted) {
  if (runs.stop_timers) {
    runs.prepare = [prepare = runs.prepare, stop = runs.stop_timers](CoreRig& rig, std::mt19937_64& random) {
      prepare(rig, random);
      stop(rig);
    };
  }
  Share share;
  std::uint64_t seed = 0;
  for (; share.all < wanted; ++seed) {
    const GrownBlock block = grow_block(runs, seed);
    const std::uint64_t most_runs = wanted / 64;
    const std::vector<std::string> observed = long_history(runs, seed, block, Way::observed, most_runs, share);
    for (const Way way : {Way::fast, Way::native}) {
      SCOPED_TRACE(fmt::format("seed {}, observed against {}, in long runs of {:02x}", seed,
                               way_names.at(static_cast<std::size_t>(way)), fmt::join(block.bytes, "")));
      ASSERT_NO_FATAL_FAILURE(expect_same(observed, long_history(runs, seed, block, way, most_runs, share)));
    }
  }
  fmt::print("the paths agree on {} instructions in {} blocks, {} of them native\n", share.all, seed, share.translated);
}

}  // namespace

std::string state_of(CoreRig& rig) {
  Processor& core = rig.core();
  const Stop stop = rig.board.stopped().value();
  std::string text =
      fmt::format("cycle {} pc {:#x} {} at {:#x} {}", core.now(), core.pc(), name_of(stop.reason), stop.pc, stop.cause);
  for (std::size_t i = 0; i < core.registers().size(); ++i) {
    text += fmt::format(" {}={:x}", core.registers()[i].name, core.read_register(i));
  }
  for (const ArrayBus& bus : rig.buses) {
    for (const ArrayBus::Memory& memory : bus.memories) {
      const std::string_view bytes(reinterpret_cast<const char*>(memory.bytes.data()), memory.bytes.size());
      if (memory.writable) text += fmt::format(" memory#{:x}", std::hash<std::string_view>()(bytes));
    }
  }
  return text + fmt::format(" stack {} warnings {}", core.stack().bytes(), rig.board.warnings().size());
}

void expect_paths_agree(const RandomRuns& runs) {
  for (std::uint64_t seed = 0; seed < runs.programs; ++seed) {
    const std::vector<std::string> fast = history(runs, seed, Way::fast);
    for (const Way way : {Way::native, Way::observed, Way::over_the_bus}) {
      SCOPED_TRACE(fmt::format("seed {}, fast against {}", seed, way_names.at(static_cast<std::size_t>(way))));
      ASSERT_NO_FATAL_FAILURE(expect_same(fast, history(runs, seed, way)));
    }
  }
  expect_taint_is_sound(runs);
  expect_translations_agree(runs);
  const char* campaign = std::getenv("ECCVP_PATH_INSTRUCTIONS");
  expect_long_runs_agree(runs, campaign != nullptr ? std::stoull(campaign) : 10'000);
}

}  // namespace eccvp::test
