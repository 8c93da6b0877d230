#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "eccvp/models/common/board.hpp"
#include "eccvp/models/cpu/engine/native/backend.hpp"
#include "eccvp/models/cpu/engine/native/tallies.hpp"
#include "eccvp/models/cpu/engine/native/trace_recorder.hpp"

namespace eccvp::engine::native {

/// Native code for a trace.
struct Translation {
  const Site* site = nullptr;  ///< Where it begins. Null once any of its blocks has gone.
  std::uint32_t to_last = 0;   ///< The most cycles from there to the start of its last instruction.
  Entries entries;
  Label* in_table = nullptr;           ///< Its place in the jump table, unless the engine must see each entry.
  Translation* alternative = nullptr;  ///< For the same site, made when this one's first guards kept failing.
  unsigned failures = 0;
  std::vector<Stretch> stretches;
  std::vector<Fork> forks;

  // By segment.
  std::vector<const Site*> starts;
  std::vector<std::vector<LoggedStore>> logged;
};

/// Translates hot traces to the host's instructions, links them, and runs them.
class Translator {
 public:
  /// Why native code has stopped.
  struct Outcome {
    Address pc;
    const Site* declined = nullptr;  ///< It was due, and no translation of it fits, so the handlers must run it.
  };

  /// What it needs of an engine, beyond what native code does.
  struct Host {
    Surroundings surroundings;
    BlockCache& cache;
    const Accounts& accounts;
    Profiler::Progress& progress;
  };

  /// Null on a host without a back end.
  static std::unique_ptr<Translator> create(const Host& host);
  Translator(const Host& host, std::unique_ptr<Backend> backend);

  /// For the site that is about to be executed. Gives it a translation, or marks it as refused.
  void translate(const Site& site);

  /// Whether a translation may run now: in this context, and without crossing the deadline.
  bool fits(const Translation& translation) const {
    return *host_.surroundings.now + translation.to_last < board_.timeline.deadline() &&
           translation.site->owner == board_.ledger.current().owner;
  }

  /// Runs a site's translation, which fits, and then each trace whose last instruction begins before the limit.
  Outcome run(const Site& site) {
    if (flash_has_changed()) {
      forget_all();
      return {site.pc(), &site};
    }
    const Translation& translation = *site.translation;
    if (translation.in_table != nullptr) *translation.in_table = translation.entries.looked_up;
    const Return back = enter(translation);
    return back.failed == nullptr ? Outcome{static_cast<Address>(back.detail)} : recover(back);
  }

  /// Whether firmware has set a flash's wait states to other than those that translations rely on.
  bool flash_has_changed() const { return !flashes_.empty() && is_retimed(); }

  Tallies& tallies() { return tallies_; }

  /// These settle first.
  void forget(const BasicBlock& block);
  void forget_all();

 private:
  /// The jumps that lead to a site.
  struct Link {
    struct Jump {
      Label place;
      Label Entries::* entry;
    };

    const Translation* target = nullptr;
    std::vector<Jump> jumps;
  };

  Return enter(const Translation& translation) {
    host_.surroundings.exchange->row = tallies_.row_of(board_.ledger.current());
    return backend_->run(translation.entries.direct);
  }

  Outcome recover(Return back);
  bool learn_callees(const Translation& translation);
  Translation* build(const Site& site);
  Frame frame_for(Translation& translation, const Recording& recording, const Schedule& schedule);
  Ending ending_of(const Translation& translation, const Recording& recording, const TraceExit& exit);
  void link(const Site& from, const Ending& ending, Label jump);
  void point(SiteKey key, const Translation* target);
  JumpTable& table_of(Mode mode);
  bool is_retimed() const;

  Host host_;
  Board& board_;
  std::unique_ptr<Backend> backend_;
  Tallies tallies_;
  TraceRecorder recorder_;
  UndoLog log_{};
  Scheduler scheduler_{log_};

  std::deque<Translation> translations_;
  std::vector<std::unique_ptr<LineReplay>> replays_;
  std::unordered_map<SiteKey, Link> links_;
  std::map<Mode, JumpTable> tables_;
  std::unordered_multimap<const BasicBlock*, const Translation*> users_;
  std::map<const FlashLines*, FlashLines::Timing> flashes_;  ///< With the timing that translations rely on.
};

}  // namespace eccvp::engine::native
