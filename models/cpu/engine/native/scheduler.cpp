#include "eccvp/models/cpu/engine/native/scheduler.hpp"

#include <algorithm>
#include <limits>

namespace eccvp::engine::native {
namespace {

constexpr std::uint64_t every_bit = ~0ULL;

NodeId unless_constant(Term term) { return term.is_constant() ? 0 : term.payload; }

Step store_step(const void* place, std::uint8_t bytes, StepId value) {
  return {Opcode::store, bytes, false, {0, value}, host_address(place)};
}

/// Whether the low half of its result depends only on the low halves of its operands.
bool works_in_halves(const Node& node) {
  return (node.opcode >= Opcode::add && node.opcode <= Opcode::xor_) ||
         (node.opcode == Opcode::shift_left && node.b == 0 && node.immediate < 32);
}

}  // namespace

const Schedule& Scheduler::schedule(const Recording& recording) {
  graph_ = &recording.graph;
  schedule_.steps.assign(1, {});
  schedule_.exits.clear();
  schedule_.logged.clear();
  placed_.assign(graph_->size(), 0);
  find_demands(recording);
  for (std::size_t i = 0; i < recording.segments.size(); ++i) schedule_segment(recording, i);
  add_exit(TraceExit::Kind::onward, recording.segments.size() - 1, {}, recording.segments.back().onward.pc);
  link_uses();
  return schedule_;
}

void Scheduler::schedule_segment(const Recording& recording, std::size_t index) {
  static const Segment none;
  const Graph& graph = *graph_;
  const Segment& segment = recording.segments[index];
  const Segment& before = index != 0 ? recording.segments[index - 1] : none;
  const std::vector<LoggedStore>& logged = schedule_.logged.emplace_back();
  auto next_guard = segment.guards.begin();
  auto commit = segment.commits.begin();
  for (NodeId id = before.past;; ++id) {
    while (next_guard != segment.guards.end() && graph[*next_guard].after < id) {
      guard(*next_guard, false, logged.size());
      if (++next_guard == segment.guards.end()) add_exit(TraceExit::Kind::failure, index, before.owed, {});
    }
    const bool may_fail = next_guard != segment.guards.end();
    for (; !may_fail && commit != segment.commits.end() && commit->position <= id; ++commit) {
      add(store_step(commit->place, commit->bytes, place(commit->value)));
    }
    if (id == segment.past) break;
    if (graph[id].opcode == Opcode::store && !graph[id].stable && may_fail) log(graph[id]);
    if (within_[id] != 0) place(id);
  }
  for (std::size_t fork = before.past_fork; fork < segment.past_fork; ++fork) {
    add({Opcode::count_arm, 0, false, {place(recording.forks[fork].taken.payload)}, fork});
  }
  if (segment.strays.is_constant()) return;
  guard(segment.strays.payload, true, 0);
  add_exit(TraceExit::Kind::other, index, segment.owed, segment.other.pc);
}

void Scheduler::add_exit(TraceExit::Kind kind, std::size_t segment, const std::vector<Commit>& owed, Term pc) {
  TraceExit exit{kind, segment, static_cast<StepId>(schedule_.steps.size())};
  placed_in_exit_.clear();
  for (const Commit& commit : owed) add(store_step(commit.place, commit.bytes, place(commit.value)));
  Step finish{Opcode::finish, 0, false, {place(unless_constant(pc))}};
  finish.exit = schedule_.exits.size();
  exit.past = add(finish) + 1;
  schedule_.exits.push_back(exit);
  for (const NodeId id : placed_in_exit_) placed_[id] = 0;
}

Scheduler::Test Scheduler::test_of(NodeId condition) const {
  const Graph& graph = *graph_;
  for (bool negated = false;; condition = graph[condition].a) {
    const Node& node = graph[condition];
    const Node& inner = graph[node.a];
    const auto is = [&node](Opcode opcode, std::uint64_t constant) {
      return node.opcode == opcode && node.b == 0 && node.immediate == constant;
    };
    if (is(Opcode::equal, 0) || (is(Opcode::xor_, 1) && inner.ones == 1)) {
      negated = !negated;
    } else if (is(Opcode::unequal, 0)) {
      continue;
    } else if (compares(node.opcode) || node.opcode == Opcode::xor_) {
      return {node.opcode == Opcode::xor_ ? Opcode::unequal : node.opcode, negated, node.a, node.b, node.immediate};
    } else if (node.opcode != Opcode::and_ || node.b != 0 || node.immediate >> 32 != 0) {
      return {Opcode::unequal, negated, condition, 0, 0};
    } else if (inner.opcode == Opcode::shift_right && inner.b == 0 && inner.immediate < 32 &&
               node.immediate << inner.immediate >> 32 == 0) {
      return {Opcode::and_, negated, inner.a, 0, node.immediate << inner.immediate};
    } else {
      return {Opcode::and_, negated, node.a, 0, node.immediate};
    }
  }
}

void Scheduler::find_demands(const Recording& recording) {
  const Graph& graph = *graph_;
  demanded_.assign(graph.size(), 0);
  within_.assign(graph.size(), 0);
  for (const Fork& fork : recording.forks) demand(fork.taken.payload, every_bit, true);
  for (const Segment& segment : recording.segments) {
    for (const Commit& commit : segment.commits) demand(commit.value, low_bits(8 * commit.bytes), true);
    for (const Commit& commit : segment.owed) demand(commit.value, low_bits(8 * commit.bytes), false);
    for (const NodeId id : segment.guards) demand_test(id);
    demand(unless_constant(segment.onward.pc), every_bit, true);
    if (segment.strays.is_constant()) continue;
    demand_test(segment.strays.payload);
    demand(unless_constant(segment.other.pc), every_bit, true);
  }
  for (NodeId id = graph.size() - 1; id != 0; --id) {
    const Node& node = graph[id];
    if (node.opcode == Opcode::store || node.opcode == Opcode::call) demand(id, every_bit, true);
    if (demanded_[id] == 0) continue;
    if (node.opcode == Opcode::load && !node.stable) within_[id] = 1;  // it must keep its place
    pass_demand_on(node, demanded_[id], within_[id] != 0);
  }
  within_[0] = 0;
}

void Scheduler::demand(NodeId id, std::uint64_t bits, bool within_trace) {
  demanded_[id] |= bits;
  within_[id] |= within_trace;
}

/// The guard does the comparison itself.
void Scheduler::demand_test(NodeId condition) {
  const Test test = test_of(condition);
  demand(test.a, test.relation == Opcode::and_ ? test.immediate : every_bit, true);
  demand(test.b, every_bit, true);
}

void Scheduler::pass_demand_on(const Node& node, std::uint64_t bits, bool within_trace) {
  std::uint64_t of_a = every_bit;
  std::uint64_t of_b = every_bit;
  switch (node.opcode) {
    case Opcode::add:
    case Opcode::subtract:
    case Opcode::multiply: of_a = of_b = smear(bits); break;
    case Opcode::and_: of_a = of_b = node.b == 0 ? bits & node.immediate : bits; break;
    case Opcode::or_:
    case Opcode::xor_: of_a = of_b = bits; break;
    case Opcode::shift_left: of_a = node.b == 0 ? bits >> node.immediate % 64 : every_bit; break;
    case Opcode::shift_right: of_a = node.b == 0 ? bits << node.immediate % 64 : every_bit; break;
    case Opcode::rotate_right: of_a = low_bits(32); break;
    case Opcode::extend: of_a = smear(bits) & low_bits(node.immediate); break;
    case Opcode::select: of_b = bits; break;
    case Opcode::store: of_b = low_bits(8 * node.bytes); break;
    default: break;
  }
  // An operand that gives no bit is placed all the same, and a load must then keep its place.
  demand(node.a, of_a != 0 ? of_a : 1, within_trace);
  demand(node.b, of_b, within_trace);
  demand(node.c, of_b, within_trace);
}

StepId Scheduler::place(NodeId id) {
  if (id == 0 || placed_[id] != 0) return placed_[id];
  placed_in_exit_.push_back(id);
  return placed_[id] = compute(id);
}

StepId Scheduler::compute(NodeId id) {
  const Node& node = (*graph_)[id];
  const std::uint64_t bits = demanded_[id];
  const bool repeatable = node.stable && node.opcode == Opcode::load;
  Step step{node.opcode, node.bytes, repeatable, {place(node.a), place(node.b), place(node.c)}, node.immediate};
  if (node.opcode == Opcode::and_ && node.b == 0) {
    const Step& operand = schedule_.steps[step.operands[0]];
    const std::uint64_t possible = operand.bytes != 0 ? low_bits(8 * operand.bytes) : every_bit;
    if ((bits & possible & ~node.immediate) == 0) return step.operands[0];
  }
  if (node.opcode == Opcode::extend && (bits & ~low_bits(node.immediate)) == 0) return step.operands[0];
  if (works_in_halves(node) && (bits & node.ones) >> 32 == 0) step.bytes = 4;
  return add(step);
}

/// It leads to the next exit that is added.
void Scheduler::guard(NodeId condition, bool leaves_if, std::size_t logged) {
  const Test test = test_of(condition);
  Step step{Opcode::guard, 0, false, {place(test.a), place(test.b)}, test.immediate, test.relation};
  step.leaves_if = leaves_if != test.negated;
  step.exit = schedule_.exits.size();
  step.logged = logged;
  add(step);
}

void Scheduler::log(const Node& store) {
  std::vector<LoggedStore>& logged = schedule_.logged.back();
  const auto is_same = [&](const LoggedStore& earlier) {
    return !earlier.indexed && earlier.host == store.immediate && earlier.bytes == store.bytes;
  };
  if (store.a == 0 && std::any_of(logged.begin(), logged.end(), is_same)) return;
  if (logged.size() == log_.size()) refuse();
  LogEntry& entry = log_[logged.size()];
  logged.push_back({store.immediate, store.bytes, store.a != 0});
  const StepId index = place(store.a);
  if (index != 0) add(store_step(&entry.index, sizeof entry.index, index));
  add(store_step(&entry.old_value, sizeof entry.old_value,
                 add({Opcode::load, store.bytes, false, {index}, store.immediate})));
}

StepId Scheduler::add(const Step& step) {
  if (schedule_.steps.size() == std::numeric_limits<StepId>::max()) refuse();
  schedule_.steps.push_back(step);
  return schedule_.steps.size() - 1;
}

void Scheduler::link_uses() {
  std::vector<Step>& steps = schedule_.steps;
  for (StepId id = steps.size() - 1; id != 0; --id) {
    Step& step = steps[id];
    for (std::size_t i = 0; i < step.operands.size(); ++i) step.next_uses[i] = steps[step.operands[i]].first_use;
    for (const StepId operand : step.operands) steps[operand].first_use = id;
  }
}

}  // namespace eccvp::engine::native
