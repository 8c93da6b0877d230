#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "eccvp/models/common/flash_lines.hpp"
#include "eccvp/models/cpu/engine/native/tallies.hpp"

namespace eccvp::engine::native {

/// Shows a flash's lines what a route has fetched and read, once native code has taken it. Nothing in a trace depends
/// on the time, so that gives the same stalls as showing each access when it happens.
class LineReplay {
 public:
  /// Of a trace's forks, it takes those that the route leads through. It gives the quickest kind that the flash allows.
  static std::unique_ptr<LineReplay> create(const Route& route, const std::vector<Fork>& forks, FlashLines& lines,
                                            unsigned fetch_bytes, const Accounts& accounts);

  LineReplay(const Route& route, const std::vector<Fork>& forks, FlashLines& lines, unsigned fetch_bytes,
             const Accounts& accounts);
  LineReplay(LineReplay&&) = default;
  virtual ~LineReplay() = default;

  /// At least as many as it uses.
  std::size_t most_lines() const { return most_lines_; }

  /// Of `Tallies`: the current context's.
  using Row = const std::uint64_t*;

  /// Counts the stalls of a route that began in this cycle, and returns the cycle after it. Native code calls it.
  Cycles (*run)(LineReplay& replay, Cycles start, Row row) noexcept = show_all;

 protected:
  using Line = FlashLines::Line;

  /// That a line is the most recent of its set.
  struct Presence {
    const Line* newest;
    Line line;

    bool holds() const { return *newest == line; }
  };

  struct Use {
    std::uint64_t offset;
    const Address* noted;
    std::uint32_t cycle;  ///< From the part's start, if the lines stall nothing.
    Address pc;
    AccessKind kind;
    std::uint8_t bytes;
    Presence own{};  ///< If both hold, the use takes no time and changes nothing.
    Presence ahead{};

    std::uint64_t offset_now() const { return offset + (noted != nullptr ? *noted : 0); }
  };

  /// An arm of a fork, or a call that the route goes through, or what lies between those.
  struct Part {
    const Address* only_if;  ///< For an arm: it is skipped unless this is `taken`.
    Address taken;
    std::size_t callee;  ///< As a stretch has it.
    Address site;        ///< Of the call.
    Cycles cycles = 0;   ///< If the lines stall nothing.
    std::vector<Use> uses{};
  };

  /// What is needed of a callee's part each time.
  struct Call {
    std::size_t callee;
    Cycles cycles;
  };

  static Cycles show_all(LineReplay& replay, Cycles start, Row row) noexcept;

  /// Whether native code has run it, this time.
  static bool has_run(const Part& part) { return part.only_if == nullptr || *part.only_if == part.taken; }

  /// Returns its stall.
  Cycles show(const Part& part, Cycles start, Row row);

  /// `Tallies` gives the callee the rest of its share.
  static void charge_callee(const Call& call, Cycles stall, Row row) {
    Context& callee = Tallies::context_in(row, call.callee);
    Tallies::context_in(row).cycles -= stall;
    callee.cycles += stall;
    callee.shortest_call = std::min(callee.shortest_call, call.cycles + stall);
    callee.longest_call = std::max(callee.longest_call, call.cycles + stall);
  }

  FlashLines& lines_;
  const Accounts& accounts_;
  std::vector<Part> parts_;
  std::vector<Call> calls_;
  bool prefetches_ = lines_.timing().prefetches;

 private:
  template <class Accesses>
  void add(const Site& site, const Timing& timing, Accesses access, Accesses past, unsigned fetch_bytes);
  void add(Use use);
  bool suits_buffer_replay() const;
  bool suits_cache_replay() const;
  Cycles show_uses(const Part& part, Cycles start, Context& context);

  std::size_t most_lines_ = 0;
};

}  // namespace eccvp::engine::native
