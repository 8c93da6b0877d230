#pragma once

#include <cstdint>
#include <vector>

#include "eccvp/models/common/flash_lines.hpp"
#include "eccvp/models/cpu/engine/native/route.hpp"

namespace eccvp::engine::native {

/// Shows a flash's lines what a route has fetched and read, once native code has taken it. Nothing in a trace depends
/// on the time, so that gives the same stalls as showing each access when it happens.
///
/// What a single buffer does depends on little: on how its state relates to the first uses, on the arms that were
/// taken, and on each read that comes near the code. So those make a key, under which the outcome is remembered.
class LineReplay {
 public:
  /// Of a trace's forks, it takes those that the route leads through.
  LineReplay(const Route& route, const std::vector<Fork>& forks, FlashLines& lines, unsigned fetch_bytes,
             const Accounts& accounts);

  /// At least as many as it uses.
  std::size_t most_lines() const { return most_lines_; }

  /// Counts the stalls of a route that began in this cycle, and returns the cycle after it.
  static Cycles run(LineReplay& replay, Cycles start) noexcept;

 private:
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

  /// Something that native code has noted, as a digit of the key: the line of a read, or whether a fork was taken.
  struct Digit {
    const Address* noted;
    std::uint64_t offset;  ///< From the lowest value that is told apart.
    unsigned shift;
    std::uint64_t highest;  ///< It stands for all that are out of range.
  };

  struct Cost {
    const Part* part = nullptr;
    Cycles stall = 0;
    std::uint64_t fills = 0;
  };

  struct Outcome {
    std::uint64_t key = ~0ULL;
    FlashLines::Buffer buffer{};  ///< As seen from the route's end.
    Cycles cycles = 0;
    Cost own;
    std::vector<Cost> callees;
  };

  template <class Accesses>
  void add(const Site& site, const Timing& timing, Accesses access, Accesses past, unsigned fetch_bytes);
  void add(Use use);
  bool can_be_remembered() const;
  void plan_keys();

  Context& context_of(const Part& part) const;
  void charge_callee(const Part& part, Context& callee, Cycles stall) const;
  Cycles show(const Part& part, Cycles start);
  Cycles show_in_callee(const Part& part, Cycles start);
  template <class Hear>
  Cycles show_all(Cycles start, Hear hear);
  Cycles show_all(Cycles start);
  Outcome& slot_of(std::uint64_t key) { return outcomes_[key * 0x9E3779B97F4A7C15 >> slot_shift_]; }
  Cycles learn(std::uint64_t key, Cycles start);
  Cycles repeat(const Outcome& outcome, Cycles start);

  FlashLines& lines_;
  const Accounts& accounts_;
  std::vector<Part> parts_;
  std::size_t most_lines_ = 0;

  bool remembers_ = false;
  bool prefetches_ = lines_.timing().prefetches;
  Use first_use_{};
  Line first_fetched_ = 0;
  std::vector<Digit> digits_;
  std::vector<Outcome> outcomes_;  ///< Direct-mapped. It grows while keys keep displacing each other.
  unsigned slot_shift_ = 63;
  std::size_t displaced_ = 0;
};

}  // namespace eccvp::engine::native
