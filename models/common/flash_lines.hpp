#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "eccvp/models/common/bus_port.hpp"
#include "eccvp/models/common/part_signals.hpp"

namespace eccvp {

/// The timing of a flash, whose array is slow and is therefore read a line at a time. The lines that were last used
/// stay in a cache, which may be a single buffer, and the line after the last fetch may be read ahead.
///
/// It has to see every access. The flash shows it those of the bus, and hands it over with a direct pointer.
class FlashLines {
 public:
  using Line = std::uint64_t;
  using Timing = PartSignals::FlashTiming;

  /// Each is a power of two.
  struct Shape {
    std::uint64_t line_bytes;
    std::size_t lines;
    std::size_t ways;
  };

  /// All that a single buffer's future depends on, as seen from some cycle.
  struct Buffer {
    Line held;
    Line ahead;
    Cycles busy;  ///< One more than the cycles until the array delivers; 0 if it has.
  };

  /// Hits whose effect is put off are numbered in their order, from 1.
  using Turn = std::uint64_t;

  /// Hits that come again and again. Their order matters only once a line must go, and is not worked out until then.
  struct Series {
    std::vector<std::pair<const Line*, Turn>> hits;  ///< Each with its turn, counted from `began`.
    Turn began = 0;                                  ///< The last time; 0 before the first.
  };

  static constexpr Line no_line = ~Line{0};

  /// `set_by_firmware` outweighs `timing`. Each read of the array counts as one of `fills`.
  FlashLines(const std::uint8_t* array, const Shape& shape, Timing timing, const std::optional<Timing>& set_by_firmware,
             Counter fills)
      : array_(array),
        line_shift_(__builtin_ctzll(shape.line_bytes)),
        ways_(std::min(shape.ways, shape.lines)),
        last_set_(shape.lines / ways_ - 1),
        own_timing_(timing),
        set_by_firmware_(set_by_firmware),
        cache_(shape.lines, no_line),
        turns_(shape.lines),
        fills_(fills) {}

  Timing timing() const { return set_by_firmware_.value_or(own_timing_); }
  Counter fills() const { return fills_; }
  std::uint64_t offset_of(const std::uint8_t* byte) const { return byte - array_; }
  unsigned line_shift() const { return line_shift_; }
  Line line_of(std::uint64_t offset) const { return offset >> line_shift_; }

  /// Returns the stall.
  Cycles access(AccessKind kind, std::uint64_t offset, std::uint64_t bytes, Cycles now) {
    Cycles stall = 0;
    const Line last = line_of(offset + bytes - 1);
    for (Line line = line_of(offset); line <= last; ++line) stall += use(line, now + stall);
    if (kind == AccessKind::fetch && timing().prefetches) read_ahead(last + 1, now + stall);
    return stall;
  }

  /// The most that one line stalls an access, for as long as the timing stays.
  Cycles longest_stall(Cycles now) const {
    return std::max(timing().wait_states + (timing().prefetches ? 1 : 0), filled_at_ - std::min(filled_at_, now));
  }

  /// The most recent line of this one's set. A use of that takes no time and changes nothing, unless `has_series()`.
  const Line& newest_beside(Line line) { return *set_of(line); }

  // With these, what a single buffer does with fixed accesses can be remembered.

  bool is_single_buffer() const { return cache_.size() == 1; }
  Buffer buffer(Cycles now) const { return {cache_[0], ahead_, std::max(filled_at_ + 1, now) - now}; }
  void set_buffer(const Buffer& buffer, Cycles now) {
    cache_[0] = buffer.held;
    ahead_ = buffer.ahead;
    filled_at_ = now + buffer.busy - 1;
  }

  // With these, a cache need not be shown each hit. While there is a series, every line stays in its place.

  /// It changes with any line that is held or read ahead, which ends every series.
  std::uint64_t generation() const { return generation_; }
  bool has_series() const { return has_series_; }

  Series& add_series() {
    has_series_ = true;
    return series_.emplace_back();
  }

  /// Returns the first of so many turns.
  Turn take_turns(Turn count) { return std::exchange(next_turn_, next_turn_ + count); }

  /// Null if it is not held.
  const Line* place_of(Line line) {
    const Line* found = nullptr;
    for (const Line *each = set_of(line), *past = each + ways_; each != past; ++each)
      found = *each == line ? each : found;
    return found;
  }

  void hit(const Line* place, Turn turn) {
    Turn& latest = turns_[place - cache_.data()];
    if (__builtin_expect(latest == 0, 0)) list_as_hit(place);
    latest = std::max(latest, turn);
  }

  /// Whether a fetch from the line before it would start no read of the array.
  bool needs_no_read_ahead(Line line) { return ahead_ == line || place_of(line) != nullptr; }

 private:
  Line* set_of(Line line) { return &cache_[(line & last_set_) * ways_]; }

  void list_as_hit(const Line* place);
  bool hits_during_series(Line line);
  void end_series();

  /// Makes it its set's most recent line. Returns whether it was held.
  bool move_to_front(Line line) {
    Line* const set = set_of(line);
    Line older = line;
    for (std::size_t way = 0; way < ways_; ++way) {
      std::swap(set[way], older);
      if (older == line) return true;
    }
    return false;
  }

  /// Returns the stall.
  Cycles use(Line line, Cycles now) {
    if ((has_series_ && hits_during_series(line)) || move_to_front(line)) return 0;
    ++generation_;
    if (ahead_ == line) {
      ahead_ = no_line;
    } else {
      if (now <= filled_at_) ahead_ = no_line;  // a read ahead that is still under way is given up
      fills_.add();
      filled_at_ = now + timing().wait_states;
    }
    return filled_at_ - std::min(filled_at_, now);
  }

  void read_ahead(Line line, Cycles now) {
    if (needs_no_read_ahead(line)) return;
    if (has_series_) end_series();
    ++generation_;
    ahead_ = line;
    fills_.add();
    // It begins once the array has delivered what the core was waiting for; an unused read ahead is given up.
    filled_at_ = (filled_at_ == now ? now + 1 : now) + timing().wait_states;
  }

  const std::uint8_t* array_;
  unsigned line_shift_;
  std::size_t ways_;
  Line last_set_;
  Timing own_timing_;
  const std::optional<Timing>& set_by_firmware_;
  std::vector<Line> cache_;  ///< Set by set, each with its most recent line first.
  Line ahead_ = no_line;
  Cycles filled_at_ = 0;     ///< The cycle in which the array's latest read delivers.
  std::vector<Turn> turns_;  ///< By place: of its latest hit that is put off, or 0.
  Counter fills_;

  std::uint64_t generation_ = 0;
  bool has_series_ = false;
  std::deque<Series> series_;
  Turn next_turn_ = 1;
  std::vector<std::pair<std::size_t, Line>> were_hit_;  ///< With their places.
};

}  // namespace eccvp
