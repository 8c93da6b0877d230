#include "eccvp/models/cpu/engine/native/cache_replay.hpp"

#include <utility>

namespace eccvp::engine::native {
namespace {

/// A plan costs about as much as so many runs, and is lost with the next miss.
constexpr unsigned quiet_runs_before_plan = 4;

}  // namespace

CacheReplay::CacheReplay(LineReplay&& plain) : LineReplay(std::move(plain)) { run = hit_again; }

Cycles CacheReplay::hit_again(LineReplay& replay, Cycles start, Row row) noexcept {
  auto& self = static_cast<CacheReplay&>(replay);
  FlashLines& lines = self.lines_;
  if (lines.generation() != self.planned_in_) return self.show_and_plan(start, row);
  const Turn first = lines.take_turns(self.turns_);
  for (const Read& read : self.reads_) {
    const Line* place = lines.place_of(lines.line_of(read.offset + *read.noted));
    if (place == nullptr) return show_all(self, start, row);  // which gives the earlier reads their turns anew
    lines.hit(place, first + read.turn);
  }
  self.common_->began = first;
  for (const Arms& arms : self.forks_) {
    arms.series[*arms.taken]->began = first;
    start += arms.cycles[*arms.taken];
  }
  for (const Call& call : self.calls_) charge_callee(call, 0, row);
  return start + self.cycles_;
}

[[gnu::noinline]] Cycles CacheReplay::show_and_plan(Cycles start, Row row) {
  const Cycles end = show_all(*this, start, row);
  quiet_runs_ = std::exchange(shown_in_, lines_.generation()) == lines_.generation() ? quiet_runs_ + 1 : 0;
  if (quiet_runs_ == quiet_runs_before_plan && holds_all_lines()) plan();
  return end;
}

template <class Visit>
void CacheReplay::for_each_line(const Use& use, Visit visit) const {
  for (Line line = lines_.line_of(use.offset); line <= lines_.line_of(use.offset + use.bytes - 1); ++line) visit(line);
}

bool CacheReplay::holds_all_lines() const {
  bool holds = true;
  for (const Part& part : parts_) {
    for (const Use& use : part.uses) {
      if (use.noted != nullptr) continue;
      for_each_line(use, [&](Line line) { holds = holds && lines_.place_of(line) != nullptr; });
      if (use.kind == AccessKind::fetch && prefetches_)
        holds = holds && lines_.needs_no_read_ahead(lines_.line_of(use.offset + use.bytes - 1) + 1);
    }
  }
  return holds;
}

void CacheReplay::plan() {
  planned_in_ = lines_.generation();
  common_ = &lines_.add_series();
  turns_ = cycles_ = 0;
  reads_.clear();
  forks_.clear();
  for (const Part& part : parts_) {
    Series* series = common_;
    if (part.only_if == nullptr) {
      cycles_ += part.cycles;
    } else {
      if (part.taken == 0) forks_.push_back({part.only_if, {}, {}});
      series = forks_.back().series[part.taken] = &lines_.add_series();
      forks_.back().cycles[part.taken] = part.cycles;
    }
    for (const Use& use : part.uses) {
      if (use.noted != nullptr) {
        reads_.push_back({use.offset, use.noted, turns_++});  // an arm has none
      } else {
        for_each_line(use, [&](Line line) { series->hits.emplace_back(lines_.place_of(line), turns_++); });
      }
    }
  }
}

}  // namespace eccvp::engine::native
