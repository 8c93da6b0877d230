// Where instructions lead: the ways of a branch, forks, and calls that a trace goes through.

#include <algorithm>
#include <utility>

#include "eccvp/models/cpu/engine/engine.hpp"
#include "eccvp/models/cpu/engine/native/graph_builder.hpp"
#include "eccvp/models/cpu/engine/native/tallies.hpp"

namespace eccvp::engine::native {

void GraphBuilder::branch(Term taken, Term target) {
  if (!taken.is_constant() && !target.is_constant()) refuse();
  taken_ = taken;
  target_ = target;
}

Segment& GraphBuilder::find_ways() {
  const BasicBlock& block = *site_->block;
  Segment& ended = segment();
  ended.onward = {Term::of(block.end_of(*site_)), site_->timing, false};
  ended.other = {target_, block.taken_timing, true};
  Term goes_other_way = taken_;
  if (block.straddled_timing != nullptr && !taken_.is(Term::of(0))) {
    const Term straddles = straddles_at(target_);
    if (taken_.is_constant()) ended.onward = ended.other;
    if (taken_.is_constant()) goes_other_way = straddles;
    if (taken_.is_constant() || assume(straddles) != 0) ended.other.timing = block.straddled_timing;
  }
  ended.strays = goes_other_way;
  if (graph_.sample(goes_other_way) != 0) {
    std::swap(ended.onward, ended.other);
    ended.strays = negation(goes_other_way);
  }
  // The engine itself looks into a jump that may be the program's end.
  if (block.flow == Flow::jump && !taken_.is(Term::of(0)))
    require(apply(Opcode::unequal, target_, Term::of(site_->pc())));
  return ended;
}

/// Whether the instruction there lies across two words, so that a jump to it takes longer.
Term GraphBuilder::straddles_at(Term target) {
  const Architecture& architecture = surroundings_.engine->architecture();
  const Term within_word = apply(Opcode::unequal, remainder(target, Term::of(architecture.fetch_bytes)), Term::of(0));
  if (within_word.is(Term::of(0))) return within_word;
  constexpr unsigned choices = 64;
  std::uint64_t straddlers = 0;
  for (unsigned i = 0; i < choices; ++i) straddlers |= std::uint64_t{architecture.straddles(i)} << i;
  const Term first_byte = read(place_in(architecture.code_space, AccessKind::read, target, 1));
  const Term choice = remainder(first_byte, Term::of(choices));
  return apply(Opcode::and_, within_word, apply(Opcode::shift_right, Term::of(straddlers), choice));
}

// Forks.

/// The branch leaves its stretch, and begins both arms.
void GraphBuilder::begin_fork() {
  if (triggers_done_ > elapsed_) refuse();  // a latch's wait is counted in cycles that are known
  Stretch& before = stretch();
  const auto is_earlier = [this](const MemoryAccess& access) { return access.site != site_; };
  const auto own = std::partition_point(before.accesses.begin(), before.accesses.end(), is_earlier);
  Stretch branch{site_, site_, site_->timing, 0, {own, before.accesses.end()}};
  for (const MemoryAccess& access : branch.accesses) branch.stall += access.stall;
  if (before.first == site_) {
    recording_.stretches.pop_back();
  } else {
    before.accesses.erase(own, before.accesses.end());
    before.stall -= branch.stall;
    before.timing = (--before.last)->timing;
    elapsed_ += before.cycles(*before.timing);
  }
  recording_.forks.push_back({recording_.stretches.size(), taken_, {{{branch}, {branch}}}});
  fork().arms[1].front().timing = site_->block->taken_timing;
  if (recording_.lines != nullptr) fork().noted = note(taken_);
  forked_ = true;
}

void GraphBuilder::next_in_arm(bool taken, const Site& site) {
  if (holds_interrupts_) refuse();
  arm_ = taken;
  const bool jumps = &site == &site.block->sites.back() && ends_block(site.block->flow);
  fork().arms[taken].push_back({&site, &site, jumps ? site.block->taken_timing : site.timing, 0, {}});
  if (site.block->lines != nullptr) use_lines(*site.block->lines);
  next(site);
}

void GraphBuilder::join(const Site& first) {
  if (holds_interrupts_) refuse();
  arm_.reset();
  elapsed_ += fork().cycles(false);
  start_ = {};
  begin_stretch(first);
}

/// What a place holds once this arm has written `value` to it, if it held `otherwise` before.
Term GraphBuilder::in_this_arm(Term value, Term otherwise) {
  const bool taken = arm_.value_or(false);
  otherwise = graph_.given(otherwise, fork().taken, !taken);
  return taken ? choose(fork().taken, value, otherwise) : choose(fork().taken, otherwise, value);
}

// Calls.

Term GraphBuilder::depth_of(Term sp) const {
  return surroundings_.stacks->depth_of(1) > 0 ? sp : apply(Opcode::subtract, Term::of(0), sp);
}

Term GraphBuilder::stack_depth() {
  const auto [place, bytes, scale] = surroundings_.stack_pointer;
  const Term units = get(place, bytes, low_bits(8 * bytes));
  return depth_of(apply(Opcode::shift_left, units, Term::of(__builtin_ctz(scale))));
}

Term GraphBuilder::frame_floor() { return limit_at(&surroundings_.exchange->frame_floor, sizeof(Depth), ~0ULL); }

/// The guards are those of the call tracker's usual call, or of its usual jump and the jump back.
void GraphBuilder::enter_callee(std::size_t place) {
  callee_ = place;
  const unsigned pushed = site_->block->flow == Flow::call ? surroundings_.engine->architecture().call_bytes : 0;
  depth_at_call_ = plus(stack_depth(), -std::int64_t{pushed});
  const Term is_deeper = apply(Opcode::less, frame_floor(), depth_at_call_);
  if (graph_.sample(is_deeper) == 0) refuse();
  require(is_deeper);
  const NodeId row = limit_at(&surroundings_.exchange->row, sizeof(void*), ~0ULL).payload;
  const NodeId context = graph_.append({Opcode::load, 8, false, row, 0, 0, 0, 8 * place, 0, ~0ULL, ~0ULL});
  require(apply(Opcode::unequal, graph_.term(context), Term::of(Tallies::none)));
}

void GraphBuilder::continue_segment(const Site& first) {
  if (!segment().strays.is_constant()) refuse();
  end_stretch();
  begin_stretch(first);
}

void GraphBuilder::leave_callee(Address return_to, Address caller) {
  if (!taken_.is(Term::of(1))) refuse();
  if (site_->block->flow == Flow::ret && graph_.sample(target_) == return_to) {
    target_ = Term::of(assume(target_));
    return;
  }
  // As the helper of a switch does, which adds to its return address or jumps through a table.
  if (caller == no_function) refuse();
  const Term within = Term::of(surroundings_.marks->end_of(caller) - caller - 1);
  for (const Term condition : {apply(Opcode::below, plus(target_, -std::int64_t{caller} - 1), within),
                               apply(Opcode::equal, stack_depth(), depth_at_call_)}) {
    if (graph_.sample(condition) == 0) refuse();
    require(condition);
  }
}

}  // namespace eccvp::engine::native
