#include "eccvp/models/cpu/engine/native/line_replay.hpp"

#include <algorithm>
#include <utility>

#include "eccvp/models/cpu/engine/native/buffer_replay.hpp"
#include "eccvp/models/cpu/engine/native/cache_replay.hpp"

namespace eccvp::engine::native {

std::unique_ptr<LineReplay> LineReplay::create(const Route& route, const std::vector<Fork>& forks, FlashLines& lines,
                                               unsigned fetch_bytes, const Accounts& accounts) {
  LineReplay plain(route, forks, lines, fetch_bytes, accounts);
  if (plain.suits_buffer_replay()) return std::make_unique<BufferReplay>(std::move(plain));
  if (plain.suits_cache_replay()) return std::make_unique<CacheReplay>(std::move(plain));
  return std::make_unique<LineReplay>(std::move(plain));
}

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
  for (const Part& part : parts_) {
    if (part.callee != 0) calls_.push_back({part.callee, part.cycles});
  }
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

  static constexpr Line some_line = 0;
  const auto presence_of = [this](Line each) { return Presence{&lines_.newest_beside(each), each}; };
  use.own = use.noted == nullptr && spanned == 1 ? presence_of(line) : Presence{&some_line, FlashLines::no_line};
  use.ahead = fetches && prefetches_ ? presence_of(line + 1) : use.own;
  uses.push_back(use);
  most_lines_ += spanned;
}

/// A fetch must soon wipe out whatever the key does not tell: the lines at the start, and that of a distant read.
bool LineReplay::suits_buffer_replay() const {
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

/// A read whose address varies must stay within one line.
bool LineReplay::suits_cache_replay() const {
  const auto is_simple = [this](const Use& use) { return use.noted == nullptr || lines_.line_of(use.bytes - 1) == 0; };
  return !lines_.is_single_buffer() && std::all_of(parts_.begin(), parts_.end(), [&](const Part& part) {
    return std::all_of(part.uses.begin(), part.uses.end(), is_simple);
  });
}

// Showing it.

inline Cycles LineReplay::show_uses(const Part& part, Cycles start, Context& context) {
  Profiler* const profiler = accounts_.profiler;
  Cycles sum = 0;
  for (const Use& use : part.uses) {
    if (use.own.holds() && use.ahead.holds() && !lines_.has_series()) continue;
    const Cycles stall = lines_.access(use.kind, use.offset_now(), use.bytes, start + sum + use.cycle);
    sum += stall;
    if (profiler != nullptr && stall != 0) profiler->spend(context, use.pc, stall, 0);
  }
  accounts_.stall_cycles.add_unnoted(context, sum);
  return sum;
}

Cycles LineReplay::show(const Part& part, Cycles start, Row row) {
  Context& caller = Tallies::context_in(row);
  if (part.callee == 0) return show_uses(part, start, caller);
  Context& callee = Tallies::context_in(row, part.callee);
  accounts_.ledger.switch_unnoted(callee);
  const Cycles stall = show_uses(part, start, callee);
  accounts_.ledger.switch_unnoted(caller);
  charge_callee({part.callee, part.cycles}, stall, row);
  if (accounts_.profiler != nullptr) accounts_.profiler->add_calls(callee, part.site, 0, stall, 0);
  return stall;
}

[[gnu::noinline, gnu::flatten]] Cycles LineReplay::show_all(LineReplay& replay, Cycles start, Row row) noexcept {
  for (const Part& part : replay.parts_) {
    if (has_run(part)) start += part.cycles + replay.show(part, start, row);
  }
  return start;
}

}  // namespace eccvp::engine::native
