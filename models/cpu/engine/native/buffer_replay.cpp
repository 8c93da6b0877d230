#include "eccvp/models/cpu/engine/native/buffer_replay.hpp"

#include <algorithm>
#include <utility>

namespace eccvp::engine::native {
namespace {

constexpr std::size_t most_outcomes = 1024;

/// A key begins with four bits about the buffer's lines, and these many about its time.
constexpr unsigned busy_bits = 8;
constexpr std::uint64_t most_digit_values = 1ULL << (59 - busy_bits);

}  // namespace

BufferReplay::BufferReplay(LineReplay&& plain)
    : LineReplay(std::move(plain)),
      first_use_(parts_.front().uses.front()),
      first_fetched_(lines_.line_of(parts_.front().uses[first_use_.kind == AccessKind::fetch ? 0 : 1].offset)) {
  Line lowest = first_fetched_;
  Line highest = lowest;
  for (const Part& part : parts_) {
    for (const Use& use : part.uses) {
      if (use.noted != nullptr) continue;
      lowest = std::min(lowest, lines_.line_of(use.offset));
      highest = std::max(highest, lines_.line_of(use.offset));
    }
  }
  const unsigned shift = lines_.line_shift();
  const Line far = highest + 2 - lowest;  // beyond the one that may be read ahead
  for (const Part& part : parts_) {
    if (part.taken != 0) digits_.push_back({part.only_if, 0, 0, 1});
    for (const Use& use : part.uses) {
      if (use.noted != nullptr) digits_.push_back({use.noted, use.offset - (lowest << shift), shift, far});
    }
  }
  std::uint64_t room = most_digit_values;
  for (const Digit& digit : digits_) room /= digit.highest + 1;
  if (room != 0) run = look_up;
}

[[gnu::noinline]] Cycles BufferReplay::learn(std::uint64_t key, Cycles start, Row row) {
  if (++displaced_ > 4 * outcomes_.size() && outcomes_.size() < most_outcomes) {
    outcomes_.assign(2 * outcomes_.size(), {});
    --slot_shift_;
    displaced_ = 0;
  }
  Outcome& outcome = slot_of(key);
  outcome.key = key;
  outcome.own = {};
  outcome.callees.clear();
  Cycles now = start;
  for (const Part& part : parts_) {
    if (!has_run(part)) continue;
    const Context& context = Tallies::context_in(row, part.callee);
    const std::uint64_t fills_before = fills_.in(context);
    const Cycles stall = show(part, now, row);
    Cost& cost = part.callee == 0 ? outcome.own : outcome.callees.emplace_back();
    cost.stall += stall;
    cost.fills += fills_.in(context)-fills_before;
    now += part.cycles + stall;
  }
  outcome.cycles = now - start;
  outcome.buffer = lines_.buffer(now);
  return now;
}

/// No store's address depends on the outcome. A host may hold up all later loads until it knows those.
[[gnu::always_inline]] inline Cycles BufferReplay::repeat(const Outcome& outcome, Cycles start, Row row) {
  const auto count = [this](Context& context, const Cost& cost) {
    stall_cycles_.add_unnoted(context, cost.stall);
    fills_.add_unnoted(context, cost.fills);
  };
  lines_.set_buffer(outcome.buffer, start + outcome.cycles);
  count(Tallies::context_in(row), outcome.own);
  const Cost* cost = outcome.callees.data();
  for (const Call& call : calls_) {
    count(Tallies::context_in(row, call.callee), *cost);
    charge_callee(call, cost++->stall, row);
  }
  return start + outcome.cycles;
}

Cycles BufferReplay::look_up(LineReplay& replay, Cycles start, Row row) noexcept {
  auto& self = static_cast<BufferReplay&>(replay);
  const auto [held, ahead, busy] = self.lines_.buffer(start);
  if (busy >> busy_bits != 0 || (!self.prefetches_ && ahead != FlashLines::no_line)) return show_all(self, start, row);
  const Line first = self.lines_.line_of(self.first_use_.offset_now());
  const Line fetched = self.first_fetched_;
  std::uint64_t key = busy;
#pragma GCC unroll 4
  for (const bool fact : {held == first, ahead == first, ahead == fetched, ahead == fetched + 1}) key = 2 * key + fact;
  for (const auto& [noted, offset, shift, highest] : self.digits_) {
    key = key * (highest + 1) + std::min((offset + *noted) >> shift, highest);
  }
  const Outcome& outcome = self.slot_of(key);
  return outcome.key == key ? self.repeat(outcome, start, row) : self.learn(key, start, row);
}

}  // namespace eccvp::engine::native
