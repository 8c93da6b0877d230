#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "eccvp/models/cpu/engine/native/graph_builder.hpp"
#include "eccvp/models/cpu/engine/native/line_replay.hpp"
#include "eccvp/models/cpu/engine/native/scheduler.hpp"

namespace eccvp::engine::native {

struct Translation;

/// Somewhere in native code.
using Label = const void*;

/// How native code came back.
struct Return {
  static constexpr std::uint32_t failure(std::size_t segment, unsigned logged) { return segment << 16 | logged; }
  std::size_t segment() const { return detail >> 16; }
  unsigned logged() const { return detail & 0xFFFF; }

  Translation* failed;   ///< The one that failed a guard, if any.
  std::uint64_t detail;  ///< Its `failure()`: in which segment, and with how many stores to undo. Else the PC.
};

/// Where a jump to a computed address finds its translation, which checks that it is the right one.
struct JumpTable {
  static constexpr std::size_t size = 8192;

  Label& at(Address pc) { return labels[pc / unit_bytes % size]; }

  unsigned unit_bytes;
  std::array<Label, size> labels;
};

/// What taking a fork adds to the ending of each later exit. The differences may be negative.
struct Detour {
  std::int32_t cycles;
  std::int32_t instructions;
  std::size_t tally;  ///< That of the arm which is not taken. The other's is the next.
};

/// What happens at an exit, if no fork was taken.
struct Ending {
  std::uint32_t cycles = 0;
  std::uint32_t instructions = 0;
  std::size_t tally = 0;         ///< What it increments.
  LineReplay* replay = nullptr;  ///< What takes the place of `cycles`, in a flash with lines.
  std::optional<Address> pc;     ///< Unless the schedule computes it.
  Flow flow = Flow::next;        ///< Whether it calls or returns.
  Address last_pc = 0;           ///< The last instruction's address, and the one after it.
  Address next_pc = 0;

  /// From a helper, which would suffer an interrupt that came next. So the instruction after it must be in time, too.
  bool jumps_back = false;
};

/// What surrounds a schedule.
struct Frame {
  Translation* translation;
  Address pc;
  Address owner;
  bool begins_function;
  std::uint32_t to_last;  ///< As its translation's.
  const JumpTable* table;
  Profiler::Progress* progress;  ///< Null unless it is to be kept.
  std::vector<Ending> endings;   ///< By exit. A failure of the first segment needs none.
  std::vector<Detour> detours;   ///< By fork.
};

/// Each makes a check and then goes on to the next.
struct Entries {
  Label looked_up = nullptr;    ///< Comes back unless the PC is the right one.
  Label from_afar = nullptr;    ///< Arrives in its function, unless the context is there already.
  Label from_within = nullptr;  ///< Comes back if the last instruction might begin at the limit, or later.
  Label direct = nullptr;
};

struct Emitted {
  Entries entries;
  std::vector<std::pair<std::size_t, Label>> jumps;  ///< To the PCs of endings, by exit. They are `unlinked` so far.
};

/// Turns schedules into the host's instructions. Its memory is private to the process, so a forked child has its own.
class Backend {
 public:
  /// Null on a host that has none, or that grants no executable memory.
  static std::unique_ptr<Backend> create(const Surroundings& surroundings);
  virtual ~Backend() = default;

  /// Whether another translation might not fit until `clear()`, which ends all of them.
  virtual bool full() const = 0;
  virtual void clear() = 0;

  /// May throw a `Refusal`.
  virtual const Emitted& emit(const Schedule& schedule, const Frame& frame) = 0;
  virtual void redirect(Label jump, Label target) = 0;

  /// Runs translations, from each to the next, as the `Exchange` allows, and advances the engine's cycle.
  Return (*run)(Label entry) = nullptr;

  /// Where a jump leads while its target has no translation.
  Label unlinked = nullptr;
};

}  // namespace eccvp::engine::native
