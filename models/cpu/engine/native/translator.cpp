#include "eccvp/models/cpu/engine/native/translator.hpp"

#include <algorithm>

#include "eccvp/models/cpu/engine/engine.hpp"

namespace eccvp::engine::native {
namespace {

/// A routine may get pointers into ROM as well as RAM, or run in several register banks.
constexpr unsigned most_alternatives = 4;
constexpr unsigned failures_before_another = 16;

/// Code that keeps changing leaves dead translations behind. At this many, everything starts anew.
constexpr std::size_t most_translations = 1 << 17;

std::vector<const BasicBlock*> blocks_of(const Translation& translation) {
  std::vector<const BasicBlock*> blocks;
  const auto add = [&blocks](const std::vector<Stretch>& stretches) {
    for (const Stretch& stretch : stretches) {
      if (std::count(blocks.begin(), blocks.end(), stretch.first->block) == 0) blocks.push_back(stretch.first->block);
    }
  };
  add(translation.stretches);
  for (const Fork& fork : translation.forks) std::for_each(fork.arms.begin(), fork.arms.end(), add);
  return blocks;
}

}  // namespace

std::unique_ptr<Translator> Translator::create(const Host& host) {
  std::unique_ptr<Backend> backend = Backend::create(host.surroundings);
  return backend ? std::make_unique<Translator>(host, std::move(backend)) : nullptr;
}

Translator::Translator(const Host& host, std::unique_ptr<Backend> backend)
    : host_(host),
      board_(host.surroundings.engine->board()),
      backend_(std::move(backend)),
      tallies_(host.accounts, *host.surroundings.exchange),
      recorder_(host.surroundings, host.cache, tallies_) {}

void Translator::translate(const Site& site) {
  if (backend_->full() || translations_.size() > most_translations || flash_has_changed()) forget_all();
  site.translation = build(site);
  site.refused = site.translation == nullptr;
  // The engine itself acts on all other marks.
  if (site.refused || (site.marks & ~static_cast<std::uint8_t>(Mark::function)) != 0) return;
  site.translation->in_table = &table_of(site.mode()).at(site.pc());
  point(site.key, site.translation);
}

Translation* Translator::build(const Site& site) {
  // An alternative may be wanted because the call tracker must see a call, or for a guard in an arm of a fork.
  const Recording* recording = recorder_.record(site, /*is_bold=*/site.translation == nullptr);
  if (recording == nullptr) return nullptr;
  Translation& translation = translations_.emplace_back();
  translation.stretches = recording->stretches;
  translation.forks = recording->forks;
  for (const Segment& segment : recording->segments) translation.starts.push_back(segment.first);
  try {
    const Schedule& schedule = scheduler_.schedule(*recording);
    const Frame frame = frame_for(translation, *recording, schedule);
    const Emitted& emitted = backend_->emit(schedule, frame);
    translation.entries = emitted.entries;
    translation.logged = schedule.logged;
    for (const auto& [exit, jump] : emitted.jumps) link(site, frame.endings[exit], jump);
  } catch (const Refusal&) {  // it needs more room than a translation has
    return nullptr;
  }
  translation.site = &site;
  learn_callees(translation);
  for (const BasicBlock* block : blocks_of(translation)) users_.emplace(block, &translation);
  if (recording->lines != nullptr) flashes_[recording->lines] = recording->lines->timing();
  return &translation;
}

Frame Translator::frame_for(Translation& translation, const Recording& recording, const Schedule& schedule) {
  const Site& site = *translation.starts.front();
  Frame frame{&translation,
              site.pc(),
              site.owner,
              site.marks != 0,
              0,
              &table_of(site.mode()),
              host_.accounts.profiler != nullptr ? &host_.progress : nullptr,
              {},
              {}};
  for (const Fork& fork : translation.forks) {
    const auto& [straight, taken] = fork.arms;
    Detour& detour = frame.detours.emplace_back(Detour{
        static_cast<std::int32_t>(fork.cycles(true) - fork.cycles(false)),
        static_cast<std::int32_t>(taken.size() - straight.size()), tallies_.add(site.owner, Route::along(straight))});
    tallies_.add(site.owner, Route::along(taken));
    frame.to_last += std::max(detour.cycles, 0);
    if (recording.lines != nullptr) detour.cycles = 0;  // the replay times all of a route
  }
  std::size_t most_lines = 0;
  std::uint32_t to_arrival = 0;
  for (const TraceExit& exit : schedule.exits) {
    const Ending& ending = frame.endings.emplace_back(ending_of(translation, recording, exit));
    if (ending.replay != nullptr) most_lines = std::max(most_lines, ending.replay->most_lines());
    if (ending.jumps_back) to_arrival = std::max(to_arrival, ending.cycles);
  }
  const Stretch& last = translation.stretches.back();
  frame.to_last += std::max(frame.endings.back().cycles - last.first->block->cycles_of(*last.timing), to_arrival);
  if (most_lines != 0) frame.to_last += most_lines * recording.lines->longest_stall(*host_.surroundings.now);
  translation.to_last = frame.to_last;
  return frame;
}

Ending Translator::ending_of(const Translation& translation, const Recording& recording, const TraceExit& exit) {
  if (exit.kind == TraceExit::Kind::failure && exit.segment == 0) return {};
  const Segment& segment = recording.segments[exit.kind == TraceExit::Kind::failure ? exit.segment - 1 : exit.segment];
  const std::size_t count = segment.past_stretch;
  const Way& way = exit.kind == TraceExit::Kind::other ? segment.other : segment.onward;
  const Route route{translation.stretches.data(), count, way.timing};
  const Site& last = *route.stretches[count - 1].last;

  Ending ending;
  for (std::size_t i = 0; i < count; ++i) {
    ending.cycles += route.stretches[i].cycles(route.timing_at_end_of(route.stretches[i]));
    ending.instructions += route.stretches[i].instructions();
  }
  for (std::size_t i = 0; i < segment.past_fork; ++i) {
    ending.cycles += translation.forks[i].cycles(false);
    ending.instructions += translation.forks[i].arms[0].size();
  }
  ending.tally = tallies_.add(translation.starts.front()->owner, route);
  if (recording.lines != nullptr) {
    const unsigned fetch_bytes = host_.surroundings.engine->architecture().fetch_bytes;
    replays_.push_back(LineReplay::create(route, translation.forks, *recording.lines, fetch_bytes, host_.accounts));
    ending.replay = replays_.back().get();
  }
  if (way.pc.is_constant()) ending.pc = way.pc.payload;
  if (way.jumps && route.stretches[count - 1].callee == 0) ending.flow = last.block->flow;
  ending.jumps_back = route.stretches[count - 1].callee != 0 && last.block->flow == Flow::jump;
  ending.last_pc = last.pc();
  ending.next_pc = last.block->end;
  return ending;
}

void Translator::link(const Site& from, const Ending& ending, Label jump) {
  const Address pc = ending.pc.value();
  const bool stays = ending.flow < Flow::call && host_.surroundings.engine->owner_of(pc) == from.owner;
  Link& to = links_[key_of(pc, from.mode())];
  to.jumps.push_back({jump, stays ? &Entries::from_within : &Entries::from_afar});
  if (to.target != nullptr) backend_->redirect(jump, to.target->entries.*to.jumps.back().entry);
}

void Translator::point(SiteKey key, const Translation* target) {
  Link& to = links_[key];
  to.target = target;
  for (const auto& [place, entry] : to.jumps) {
    backend_->redirect(place, target != nullptr ? target->entries.*entry : backend_->unlinked);
  }
}

JumpTable& Translator::table_of(Mode mode) {
  const auto [entry, is_new] = tables_.try_emplace(mode);
  if (is_new) {
    entry->second.unit_bytes = host_.surroundings.engine->architecture().unit_bytes;
    entry->second.labels.fill(backend_->unlinked);
  }
  return entry->second;
}

/// Undoes the segment whose guard has failed. If that was the first, it tries the next translation for the site.
Translator::Outcome Translator::recover(Return back) {
  while (back.failed != nullptr) {
    Translation& failed = *back.failed;
    for (std::size_t i = back.logged(); i-- > 0;) {
      const LoggedStore& store = failed.logged[back.segment()][i];
      const std::uint64_t host = store.host + (store.indexed ? log_[i].index : 0);
      to_bytes(log_[i].old_value, reinterpret_cast<std::uint8_t*>(host), store.bytes);
    }
    const Site& site = *failed.starts[back.segment()];
    if (back.segment() != 0) return {site.pc()};
    if (learn_callees(failed)) return {site.pc(), &site};
    if (failed.alternative == nullptr && ++failed.failures == failures_before_another && !backend_->full()) {
      unsigned count = 0;
      for (const Translation* each = site.translation; each != nullptr; each = each->alternative) ++count;
      if (count < most_alternatives) failed.alternative = build(site);
    }
    if (failed.alternative == nullptr || !fits(*failed.alternative)) return {site.pc(), &site};
    Cycles& limit = host_.surroundings.exchange->limit;
    limit = std::min(limit, board_.timeline.deadline());
    back = enter(*failed.alternative);
  }
  return {static_cast<Address>(back.detail)};
}

/// Returns whether the context has come to know a callee that the translation goes through.
bool Translator::learn_callees(const Translation& translation) {
  Context& context = board_.ledger.current();
  bool learnt = false;
  for (const Stretch& stretch : translation.stretches) {
    if (stretch.callee != 0 && context.owner == translation.site->owner)
      learnt |= tallies_.find_callee(context, stretch.callee);
  }
  return learnt;
}

bool Translator::is_retimed() const {
  return std::any_of(flashes_.begin(), flashes_.end(), [](const auto& each) {
    const FlashLines::Timing now = each.first->timing();
    return now.wait_states != each.second.wait_states || now.prefetches != each.second.prefetches;
  });
}

void Translator::forget(const BasicBlock& block) {
  const auto [first, past] = users_.equal_range(&block);
  for (auto user = first; user != past; ++user) {
    const Site* site = user->second->site;
    if (site == nullptr) continue;
    tallies_.settle();
    point(site->key, nullptr);
    table_of(site->mode()).at(site->pc()) = backend_->unlinked;
    for (Translation* each = site->translation; each != nullptr; each = each->alternative) each->site = nullptr;
    site->translation = nullptr;
    site->heat = 0;
  }
  users_.erase(first, past);
}

void Translator::forget_all() {
  tallies_.clear();
  for (const Translation& translation : translations_) {
    if (translation.site == nullptr) continue;
    translation.site->translation = nullptr;
    translation.site->heat = 0;
  }
  translations_.clear();
  replays_.clear();
  links_.clear();
  tables_.clear();
  users_.clear();
  flashes_.clear();
  backend_->clear();
}

}  // namespace eccvp::engine::native
