#include "eccvp/platforms/tools/signoff/core_runs.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "eccvp/models/rtl/rtl_processor.hpp"
#include "eccvp/models/stimulus/random_requests.hpp"
#include "eccvp/platforms/tools/cosim/differences.hpp"

namespace eccvp::signoff {
namespace {

constexpr Cycles longest_prologue = 100'000;

/// Programs in a row that have the same random code, with other data around it. Some codes take long to draw.
constexpr unsigned uses_of_a_code = 8;

void clear_memories(stimulus::CoreRig& rig, std::mt19937_64& random) {
  for (stimulus::ArrayBus& bus : rig.buses) {
    for (stimulus::ArrayBus::Memory& memory : bus.memories) {
      std::fill(memory.bytes.begin(), memory.bytes.end(), 0xFF);
      for (std::size_t i = 0; memory.writable && i + 8 <= memory.bytes.size(); i += 8) {
        const std::uint64_t noise = random();
        std::memcpy(&memory.bytes[i], &noise, 8);
      }
    }
  }
}

/// A core of either kind on memories of its own.
struct CoreSide {
  CoreSide(const stimulus::CoreSystem& system, const std::function<std::unique_ptr<Processor>(Board&)>& create)
      : core(create(board)) {
    for (std::size_t i = 0; i < core->architecture().spaces.size(); ++i) core->connect(i, buses.emplace_back(board));
    for (const stimulus::CoreSystem::Memory& m : system.memories) {
      buses[m.space].add(m.name, m.base, m.size, m.writable, m.width_bytes, m.wait_states);
    }
  }

  void copy_memories(const stimulus::CoreRig& from) {
    for (std::size_t space = 0; space < buses.size(); ++space) {
      auto memory = buses[space].memories.begin();
      for (const stimulus::ArrayBus::Memory& each : from.buses[space].memories) memory++->bytes = each.bytes;
    }
    core->invalidate_direct_access();
  }

  cosim::LockStep::Side of_lock_step() {
    return {*core, board, [this] { core->run(never); }};
  }

  Board board;
  std::deque<stimulus::ArrayBus> buses;
  std::unique_ptr<Processor> core;
  std::deque<stimulus::RandomRequests> requests;
};

Settings settings_of(const CoreRun& run) {
  Settings settings = run.settings;
  for (const auto& [name, value] : run.kind.settings) settings.values[name] = value;
  return settings;
}

/// Draws the programs of a series, on a core of its own.
class ProgramSource {
 public:
  explicit ProgramSource(const CoreRun& run)
      : run_(run), settings_(settings_of(run)), random_(run.number), system_(draw_system()), rig_(system_) {
    const stimulus::RandomPrograms& kind = run.kind;
    while (run.number % 3 != 0 && lines_.size() < std::min(kind.lines, kind.lines_at_once)) {
      lines_.insert(kind.first_line + random_() % kind.lines);
    }
  }

  const Settings& settings() const { return settings_; }
  const stimulus::CoreSystem& system() const { return system_; }

  /// Gives both sides the next program, and resets them.
  void load(const std::array<CoreSide*, 2>& sides, CoreTally& tally) {
    clear_memories(rig_, random_);
    rig_.core().invalidate_direct_access();
    const Address start = run_.kind.prepare(rig_, random_);
    for (CoreSide* side : sides) side->copy_memories(rig_);
    const Cycles cycles = run_prologue(start) + run_.kind.cycles * (1 + drawn_++ % 4);
    const std::vector<std::uint8_t>& code = code_from(start, tally);
    const std::uint64_t seed = random_();
    for (CoreSide* side : sides) {
      Processor& core = *side->core;
      core.poke(core.architecture().code_space, start, code.data(), code.size());
      side->requests.clear();
      side->board.interrupts.take_edges();
      side->board.resume();
      core.reset();
      side->board.settings.max_cycles = core.now() + cycles;
      for (const unsigned line : lines_) {
        side->requests.emplace_back(side->board, core, line, seed, run_.kind.longest_request_gap);
      }
    }
  }

 private:
  /// What is drawn for one of the core's modes.
  struct InMode {
    stimulus::RandomCode source;
    Address start = 0;
    std::vector<std::uint8_t> code = {};
    unsigned uses = 0;
  };

  stimulus::CoreSystem draw_system() {
    stimulus::CoreSystem system{[this](Board& board) {
                                  auto core = run_.type.create_core("cpu", board, settings_);
                                  return std::unique_ptr<engine::Engine>(dynamic_cast<engine::Engine*>(core.release()));
                                },
                                run_.kind.memories};
    for (auto& memory : system.memories) memory.wait_states = run_.number % 2 == 0 ? 0 : random_() % 3;
    return system;
  }

  /// Returns its cycles, and leaves the core in the mode that it sets.
  Cycles run_prologue(Address start) {
    engine::Engine& core = rig_.core();
    core.reset();
    const Cycles first = core.now();
    while (core.pc() != start && !rig_.board.stopped() && core.now() - first < longest_prologue) core.step();
    if (core.pc() == start) return core.now() - first;
    throw std::invalid_argument(
        fmt::format("the type {} does not get through a random program's prologue", run_.type.name));
  }

  const std::vector<std::uint8_t>& code_from(Address start, CoreTally& tally) {
    engine::Engine& core = rig_.core();
    auto known = modes_.find(core.mode());
    if (known == modes_.end()) {
      known = modes_.emplace(core.mode(), InMode{{core, random_, run_.kind.filter}}).first;
      const auto all = (run_.kind.filter ? stimulus::RandomCode(core, random_) : known->second.source).entries();
      tally.possible.insert(all.begin(), all.end());
    }
    InMode& drawn = known->second;
    if (drawn.uses++ % uses_of_a_code == 0 || drawn.start != start) {
      drawn.start = start;
      drawn.code.clear();
      for (const stimulus::RandomInstruction& each : drawn.source.program(start, run_.kind.program_bytes)) {
        drawn.code.insert(drawn.code.end(), each.bytes.begin(), each.bytes.end());
      }
    }
    return drawn.code;
  }

  const CoreRun& run_;
  Settings settings_;
  std::mt19937_64 random_;
  stimulus::CoreSystem system_;
  stimulus::CoreRig rig_;
  std::set<unsigned> lines_;
  std::map<engine::Mode, InMode> modes_;
  unsigned drawn_ = 0;
};

/// Runs up to that many programs on one pair of cores, which are out of step once the model gives up. Returns how many.
unsigned run_programs(const CoreRun& run, unsigned most, ProgramSource& source, rtl::Block& block, CoreTally& tally) {
  for (const rtl::Pin& pin : block.pins()) {
    if (pin.is_input && block.wiring().ties.count(pin.name) == 0) pin.set(0);
  }
  CoreSide model(source.system(), [&](Board& board) { return run.type.create_core("cpu", board, source.settings()); });
  CoreSide on_rtl(source.system(), [&](Board& board) {
    block.report_to(board, "cpu");
    auto core = std::make_unique<rtl::RtlProcessor>("cpu", board, block, run.type.create_core, source.settings());
    core->garble_data_in_stalls();
    return core;
  });
  cosim::LockStep lock_step(model.of_lock_step(), on_rtl.of_lock_step());
  unsigned done = 0;
  do {
    source.load({&model, &on_rtl}, tally);
    lock_step.run();
  } while (++done < most && !lock_step.mismatch() && !lock_step.model_gave_up());
  model.core->settle();
  lock_step.compare_counts();

  tally.programs += done;
  tally.instructions += lock_step.instructions();
  tally.sequences += lock_step.sequences();
  tally.unpredictable += lock_step.model_gave_up() ? 1 : 0;
  for (const auto& [entry, count] : lock_step.retired()) tally.retired.insert(entry);
  if (const std::optional<cosim::Mismatch>& mismatch = lock_step.mismatch()) {
    tally.mismatch = mismatch;
    const auto no_symbol = [](Address) { return std::string(); };
    tally.description =
        fmt::format("in series {}\n{}", run.number, cosim::describe(*mismatch, *on_rtl.core, no_symbol));
  }
  return done;
}

}  // namespace

void CoreRun::compare(rtl::Block& block, CoreTally& tally) const {
  ProgramSource source(*this);
  for (unsigned left = programs; left != 0 && !tally.mismatch;) left -= run_programs(*this, left, source, block, tally);
}

}  // namespace eccvp::signoff
