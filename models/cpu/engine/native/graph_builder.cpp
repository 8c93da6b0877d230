#include "eccvp/models/cpu/engine/native/graph_builder.hpp"

#include <algorithm>
#include <utility>

#include "eccvp/models/cpu/engine/engine.hpp"

namespace eccvp::engine::native {

void GraphBuilder::begin() {
  graph_.clear();
  recording_.stretches.clear();
  recording_.forks.clear();
  recording_.segments.clear();
  recording_.lines = nullptr;
  for (const std::size_t offset : used_cells_) cells_[offset] = {};
  used_cells_.clear();
  required_.clear();
  limits_.clear();
  bases_.clear();
  stacks_.clear();
  heap_stores_.clear();
  known_.clear();
  sampled_.clear();
  awaited_.clear();
  start_ = {};
  elapsed_ = triggers_done_ = notes_ = 0;
  arm_.reset();
  callee_ = 0;
  half_a_stack_pointer_ = needs_time_ = used_device_ = false;
}

void GraphBuilder::begin_segment(const Site& first) {
  recording_.segments.emplace_back().first = &first;
  written_.clear();
  first_call_ = 0;
  forked_ = false;
  if (std::exchange(used_device_, false)) expect_device_was_quiet();
  begin_stretch(first);
}

void GraphBuilder::begin_stretch(const Site& first) {
  recording_.stretches.emplace_back().first = &first;
  stretch().callee = callee_;
  if (first.block->lines != nullptr) use_lines(*first.block->lines);
}

void GraphBuilder::end_stretch() {
  stretch().timing = segment().onward.timing;
  elapsed_ += stretch().cycles(*stretch().timing);
}

void GraphBuilder::next(const Site& site) {
  stretch().last = site_ = &site;
  accesses_ = 0;
  taken_ = target_ = {};
  holds_interrupts_ = false;
}

void GraphBuilder::end_segment(bool ends_trace) {
  if (holds_interrupts_ || half_a_stack_pointer_) refuse();  // the engine must know, should it stop here
  guard_addresses();
  commit_cells(ends_trace || used_device_);  // a device may look at the core's ports
  Segment& ended = segment();
  std::sort(ended.guards.begin(), ended.guards.end(),
            [this](NodeId a, NodeId b) { return std::pair(graph_[a].after, a) < std::pair(graph_[b].after, b); });
  ended.past = graph_.size();
  ended.past_stretch = recording_.stretches.size();
  ended.past_fork = recording_.forks.size();
  end_stretch();
  callee_ = 0;
}

/// Most flags are replaced before anything reads them, so they are only owed until the trace ends.
void GraphBuilder::commit_cells(bool all) {
  for (const std::size_t offset : used_cells_) {
    Cell& cell = cells_[offset];
    if (cell.stored && cell.value.is(*cell.stored)) continue;
    graph_[cell.first].stable = false;
    std::uint8_t* place =
        offset < largest_state ? surroundings_.state + offset : &(*surroundings_.custom_state)[offset - largest_state];
    const bool is_owed = !all && cell.bytes == 1 && graph_.ones(cell.value) <= 1;
    (is_owed ? segment().owed : segment().commits)
        .push_back({place, cell.bytes, graph_.node_of(cell.value), cell.position});
    if (!is_owed) cell.stored = cell.value;
  }
  std::sort(segment().commits.begin(), segment().commits.end(),
            [](const Commit& a, const Commit& b) { return a.position < b.position; });
}

// The core's state.

GraphBuilder::Cell& GraphBuilder::cell_at(const void* place, unsigned bytes) {
  const std::size_t in_units = host_address(place) - host_address(surroundings_.custom_state->data());
  const std::size_t offset = in_units < surroundings_.custom_state->size()
                                 ? largest_state + in_units
                                 : host_address(place) - host_address(surroundings_.state);
  Cell& cell = cells_.at(offset);
  if (!cell.used) used_cells_.push_back(offset);
  cell.bytes = bytes;
  return cell;
}

Term GraphBuilder::entry_value(const void* place, unsigned bytes, std::uint64_t most) {
  const std::uint64_t sample = from_bytes(static_cast<const std::uint8_t*>(place), bytes);
  return graph_.term(graph_.append(
      {Opcode::load, static_cast<std::uint8_t>(bytes), true, 0, 0, 0, 0, host_address(place), sample, most, most}));
}

/// Something of the engine's that no trace changes.
Term GraphBuilder::limit_at(const void* place, unsigned bytes, std::uint64_t most) {
  for (const NodeId known : limits_) {
    if (graph_[known].immediate == host_address(place)) return graph_.term(known);
  }
  return graph_.term(limits_.emplace_back(entry_value(place, bytes, most).payload));
}

Term GraphBuilder::get(const void* place, unsigned bytes, std::uint64_t most) {
  Cell& cell = cell_at(place, bytes);
  if (!std::exchange(cell.used, true)) {
    cell.stored = cell.value = entry_value(place, bytes, most);
    cell.first = cell.value.payload;
  }
  return arm_ ? graph_.given(cell.value, fork().taken, *arm_) : cell.value;
}

void GraphBuilder::set(const void* place, unsigned bytes, std::uint64_t most, Term value) {
  if (arm_) get(place, bytes, most);
  Cell& cell = cell_at(place, bytes);
  cell.used = true;
  cell.value = arm_ ? in_this_arm(value, cell.value) : value;
  cell.position = graph_.size();
}

void GraphBuilder::hold_interrupts(Term holds) {
  const std::uint64_t& requests = surroundings_.engine->board().interrupts.levels();
  require(negation(apply(Opcode::multiply, holds, limit_at(&requests, sizeof requests, ~0ULL))));
  holds_interrupts_ = true;
}

// Guards.

/// A call cannot be undone, so every check must come before the first.
void GraphBuilder::expect_checkable(Term term) const {
  if (!term.is_constant() && first_call_ != 0 && graph_[term.payload].after > first_call_) refuse();
}

void GraphBuilder::require(Term condition) {
  expect_checkable(condition);
  if (condition.is_constant()) {
    if (condition.payload == 0) refuse();
  } else if (std::find(required_.begin(), required_.end(), condition.payload) == required_.end()) {
    segment().guards.push_back(required_.emplace_back(condition.payload));
  }
}

std::uint64_t GraphBuilder::assume(Term term) {
  const std::uint64_t value = graph_.sample(term);
  require(apply(Opcode::equal, term, Term::of(value)));
  return value;
}

}  // namespace eccvp::engine::native
