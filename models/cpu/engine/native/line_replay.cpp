#include "eccvp/models/cpu/engine/native/line_replay.hpp"

#include <algorithm>

namespace eccvp::engine::native {
namespace {

constexpr std::size_t most_outcomes = 1024;

/// A key begins with four bits about the buffer's lines, and these many about its time.
constexpr unsigned busy_bits = 8;
constexpr std::uint64_t most_digit_values = 1ULL << (59 - busy_bits);

constexpr FlashLines::Line first_line_of_all = 0;

}  // namespace

// What a route uses.

LineReplay::LineReplay(const Route& route, const std::vector<Fork>& forks, FlashLines& lines, unsigned fetch_bytes,
                       const Accounts& accounts)
    : lines_(lines), accounts_(accounts) {
  const auto add_instruction = [&](const Stretch&, const Site& site, const Timing& timing, auto access, auto past) {
    add(site, timing, access, past, fetch_bytes);
  };
  auto fork = forks.begin();
  Address last_pc = 0;
  route.for_each_instruction(
      [&](const Stretch& stretch, const Site& site, const Timing& timing, auto access, auto past) {
        for (; fork != forks.end() && route.stretches + fork->join == &stretch; ++fork) {
          for (const Address taken : {0, 1}) {
            parts_.push_back({fork->noted, taken, 0, 0});
            Route::along(fork->arms[taken]).for_each_instruction(add_instruction);
          }
        }
        if (parts_.empty() || parts_.back().only_if != nullptr || parts_.back().callee != stretch.callee)
          parts_.push_back({nullptr, 0, stretch.callee, last_pc});
        last_pc = site.pc();
        add_instruction(stretch, site, timing, access, past);
      });
  if (can_be_remembered()) plan_keys();
}

template <class Accesses>
void LineReplay::add(const Site& site, const Timing& timing, Accesses access, Accesses past, unsigned fetch_bytes) {
  const BasicBlock& block = *site.block;
  std::uint32_t start = parts_.back().cycles;  // of the instruction, and later by the stalls that it has had so far
  std::size_t fetched = 0;
  const auto fetch_up_to = [&](const Timing& by, std::size_t count) {
    for (; fetched < count; ++fetched) {
      start += block.fetch_stall;
      if (block.lines == nullptr) continue;
      const Address offset = block.fetch_address(site, fetched, fetch_bytes) - block.lines_base;
      add({offset, nullptr, start + by.fetches[fetched].cycle, site.pc(), AccessKind::fetch,
           static_cast<std::uint8_t>(fetch_bytes)});
    }
  };
  for (; access != past; ++access) {
    const Timing::Access& slot = site.timing->data_access(access->nth);
    fetch_up_to(*site.timing, slot.fetches_before);
    start += access->stall;
    if (!access->in_lines) continue;
    add({*access->in_lines, access->noted, start + slot.cycle, site.pc(), AccessKind::read,
         static_cast<std::uint8_t>(access->bytes)});
  }
  fetch_up_to(timing, timing.fetches.size());
  parts_.back().cycles = start + timing.cycles;
}

void LineReplay::add(Use use) {
  std::vector<Use>& uses = parts_.back().uses;
  const std::size_t spanned = lines_.line_of(use.bytes - 1) + 1;
  const Line line = lines_.line_of(use.offset);
  const bool fetches = use.kind == AccessKind::fetch;
  const bool refetches = fetches && spanned == 1 && !uses.empty() && uses.back().kind == AccessKind::fetch &&
                         lines_.line_of(uses.back().offset) == line;
  if (refetches) return;  // which changes nothing

  const auto presence_of = [this](Line each) { return Presence{&lines_.newest_beside(each), each}; };
  use.own =
      use.noted == nullptr && spanned == 1 ? presence_of(line) : Presence{&first_line_of_all, FlashLines::no_line};
  use.ahead = fetches && prefetches_ ? presence_of(line + 1) : use.own;
  uses.push_back(use);
  most_lines_ += spanned;
}

/// A fetch must soon wipe out whatever the key does not tell: the lines at the start, and that of a distant read.
bool LineReplay::can_be_remembered() const {
  if (!lines_.is_single_buffer() || accounts_.profiler != nullptr) return false;
  bool needs_fetch = false;
  for (const Part& part : parts_) {
    const bool needed_before = needs_fetch;
    for (const Use& use : part.uses) {
      const bool fetches = use.kind == AccessKind::fetch;
      if (lines_.line_of(use.bytes - 1) != 0 || (needs_fetch && !fetches)) return false;
      needs_fetch = use.noted != nullptr || (!fetches && &use == parts_.front().uses.data());
    }
    if (part.uses.empty() || (needs_fetch && &part == parts_.data() && part.uses.size() == 1)) return false;
    needs_fetch |= needed_before && part.only_if != nullptr;
  }
  return !needs_fetch;
}

void LineReplay::plan_keys() {
  first_use_ = parts_.front().uses.front();
  first_fetched_ = lines_.line_of(parts_.front().uses[first_use_.kind == AccessKind::fetch ? 0 : 1].offset);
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
  remembers_ = room != 0;
  outcomes_.resize(remembers_ ? 2 : 0);
}

// Showing it.

inline Context& LineReplay::context_of(const Part& part) const {
  Context& caller = accounts_.ledger.current();
  return part.callee != 0 ? *reinterpret_cast<Context*>(caller.tallies[part.callee]) : caller;
}

/// `Tallies` gives the callee the rest of its share.
inline void LineReplay::charge_callee(const Part& part, Context& callee, Cycles stall) const {
  accounts_.ledger.current().cycles -= stall;
  callee.cycles += stall;
  callee.shortest_call = std::min(callee.shortest_call, part.cycles + stall);
  callee.longest_call = std::max(callee.longest_call, part.cycles + stall);
}

inline Cycles LineReplay::show(const Part& part, Cycles start) {
  Cycles sum = 0;
  for (const Use& use : part.uses) {
    if (use.own.holds() && use.ahead.holds()) continue;
    const Cycles stall = lines_.access(use.kind, use.offset_now(), use.bytes, start + sum + use.cycle);
    if (stall == 0) continue;
    sum += stall;
    accounts_.stall_cycles.add(stall);
    if (accounts_.profiler != nullptr) accounts_.profiler->spend(accounts_.ledger.current(), use.pc, stall, 0);
  }
  return sum;
}

inline Cycles LineReplay::show_in_callee(const Part& part, Cycles start) {
  Context& caller = accounts_.ledger.current();
  Context& callee = context_of(part);
  accounts_.ledger.switch_unnoted(callee);
  const Cycles stall = show(part, start);
  accounts_.ledger.switch_unnoted(caller);
  charge_callee(part, callee, stall);
  if (accounts_.profiler != nullptr) accounts_.profiler->add_calls(callee, part.site, 0, stall, 0);
  return stall;
}

/// Shows each part that has run, through `hear(part, show)`, which returns its stall. Returns the route's end.
template <class Hear>
Cycles LineReplay::show_all(Cycles start, Hear hear) {
  for (const Part& part : parts_) {
    if (part.only_if != nullptr && *part.only_if != part.taken) continue;
    start += part.cycles +
             hear(part, [&, start] { return part.callee == 0 ? show(part, start) : show_in_callee(part, start); });
  }
  return start;
}

[[gnu::noinline, gnu::flatten]] Cycles LineReplay::show_all(Cycles start) {
  return show_all(start, [](const Part& /*part*/, auto show_it) { return show_it(); });
}

// Remembering it.

[[gnu::noinline]] Cycles LineReplay::learn(std::uint64_t key, Cycles start) {
  if (++displaced_ > 4 * outcomes_.size() && outcomes_.size() < most_outcomes) {
    outcomes_.assign(2 * outcomes_.size(), {});
    --slot_shift_;
    displaced_ = 0;
  }
  Outcome& outcome = slot_of(key);
  outcome.key = key;
  outcome.own = {};
  outcome.callees.clear();
  const Cycles end = show_all(start, [&](const Part& part, auto show_it) {
    Cost& cost = part.callee == 0 ? outcome.own : outcome.callees.emplace_back(Cost{&part});
    const std::uint64_t fills = lines_.fills().in(context_of(part));
    const Cycles stall = show_it();
    cost.stall += stall;
    cost.fills += lines_.fills().in(context_of(part))-fills;
    return stall;
  });
  outcome.cycles = end - start;
  outcome.buffer = lines_.buffer(end);
  return end;
}

[[gnu::always_inline]] inline Cycles LineReplay::repeat(const Outcome& outcome, Cycles start) {
  const auto count = [this](Context& context, const Cost& cost) {
    accounts_.stall_cycles.add_unnoted(context, cost.stall);
    lines_.fills().add_unnoted(context, cost.fills);
  };
  lines_.set_buffer(outcome.buffer, start + outcome.cycles);
  count(accounts_.ledger.current(), outcome.own);
  for (const Cost& cost : outcome.callees) {
    Context& callee = context_of(*cost.part);
    count(callee, cost);
    charge_callee(*cost.part, callee, cost.stall);
  }
  return start + outcome.cycles;
}

Cycles LineReplay::run(LineReplay& replay, Cycles start) noexcept {
  if (!replay.remembers_) return replay.show_all(start);
  const auto [held, ahead, busy] = replay.lines_.buffer(start);
  if (busy >> busy_bits != 0 || (!replay.prefetches_ && ahead != FlashLines::no_line)) return replay.show_all(start);
  const Line first = replay.lines_.line_of(replay.first_use_.offset_now());
  const Line fetched = replay.first_fetched_;
  std::uint64_t key = busy;
#pragma GCC unroll 4
  for (const bool fact : {held == first, ahead == first, ahead == fetched, ahead == fetched + 1}) key = 2 * key + fact;
  for (const auto& [noted, offset, shift, highest] : replay.digits_) {
    key = key * (highest + 1) + std::min((offset + *noted) >> shift, highest);
  }
  const Outcome& outcome = replay.slot_of(key);
  return outcome.key == key ? replay.repeat(outcome, start) : replay.learn(key, start);
}

}  // namespace eccvp::engine::native
