#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eccvp/models/cpu/engine/native/recording.hpp"

namespace eccvp::engine::native {

/// An index into a schedule, where 0 is no step.
using StepId = std::uint16_t;

/// About one host instruction. Its operands are a `Node`'s. A guard has those of its `relation`; a step that finishes
/// has where to go on, unless that is a constant; one that counts an arm has whether its fork, `immediate`, is taken.
struct Step {
  Opcode opcode = Opcode::constant;
  std::uint8_t bytes = 0;  ///< Of a load or a store; or 4, if 32 bits of a result are enough and the rest may be 0.
  bool stable = false;
  std::array<StepId, 3> operands{};
  std::uint64_t immediate = 0;

  Opcode relation = Opcode::constant;  ///< A comparison, or `and_` for whether any of some bits is set.
  bool leaves_if = false;              ///< What the relation must give for a guard to take its exit.
  std::uint16_t exit = 0;              ///< Of a guard, or a step that finishes.
  std::uint16_t logged = 0;            ///< The stores that are undone if this guard fails.

  StepId first_use = 0;
  std::array<StepId, 3> next_uses{};  ///< Of each operand.
};

/// A store that comes before a guard, and what it leaves in the log as it runs.
struct LoggedStore {
  std::uint64_t host;
  std::uint8_t bytes;
  bool indexed;
};

struct LogEntry {
  std::uint64_t index;
  std::uint64_t old_value;
};

using UndoLog = std::array<LogEntry, 128>;

/// Where a trace is left.
struct TraceExit {
  enum class Kind : std::uint8_t {
    failure,  ///< Before the segment, which is undone.
    other,    ///< After it, by one of its ways.
    onward,
  };

  Kind kind;
  std::size_t segment;

  /// Its steps, of which the last finishes. They come after the last guard that leads here, and the trace skips them.
  StepId first = 0;
  StepId past = 0;
};

struct Schedule {
  std::vector<Step> steps;
  std::vector<TraceExit> exits;                  ///< In the order of their steps.
  std::vector<std::vector<LoggedStore>> logged;  ///< By segment.
};

/// Makes each segment a transaction, which happens whole or not at all, and drops whatever has no effect.
///
/// Each guard comes as early as it can. Until the last has passed, the core's state is not written, and each store logs
/// what it overwrites. So a guard that fails needs no state of its own, such as the flags at its instruction.
class Scheduler {
 public:
  explicit Scheduler(UndoLog& log) : log_(log) {}

  const Schedule& schedule(const Recording& recording);

 private:
  /// A condition, as a host tests it.
  struct Test {
    Opcode relation;
    bool negated;
    NodeId a;
    NodeId b;
    std::uint64_t immediate;
  };

  Test test_of(NodeId condition) const;
  void find_demands(const Recording& recording);
  void demand(NodeId id, std::uint64_t bits, bool within_trace);
  void demand_test(NodeId condition);
  void pass_demand_on(const Node& node, std::uint64_t bits, bool within_trace);
  void schedule_segment(const Recording& recording, std::size_t index);
  StepId place(NodeId id);
  StepId compute(NodeId id);
  void guard(NodeId condition, bool leaves_if, std::size_t logged);
  void add_exit(TraceExit::Kind kind, std::size_t segment, const std::vector<Commit>& owed, Term pc);
  void log(const Node& store);
  StepId add(const Step& step);
  void link_uses();

  UndoLog& log_;
  const Graph* graph_ = nullptr;

  // By node.
  std::vector<std::uint64_t> demanded_;  ///< The bits that have an effect. Its step may get the rest wrong.
  std::vector<std::uint8_t> within_;     ///< Whether the trace itself needs it, rather than only its exits.
  std::vector<StepId> placed_;

  std::vector<NodeId> placed_in_exit_;
  Schedule schedule_;
};

}  // namespace eccvp::engine::native
