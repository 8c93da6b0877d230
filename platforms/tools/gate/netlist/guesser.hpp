#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "eccvp/platforms/tools/gate/netlist/snapshots.hpp"

namespace eccvp::gate {

/// That some bits of a byte of the snapshots have a value: one bit for a register as it was written, or all eight for a
/// state that synthesis has made one-hot.
struct Clue {
  std::uint32_t byte;
  std::uint8_t mask, value;

  /// Inverted if need be, so that it starts as `initial`.
  Lanes in(Snapshots& snapshots, bool initial) const;
};

/// Null if there are none.
using Clues = std::shared_ptr<const std::vector<Clue>>;

/// A batch as far as it is known, which is up to the lane of the first wrong guess.
///
/// Flip-flops that have always moved together share their clues, which are sifted once for them all. Otherwise a wide
/// register would take time and memory by the square of its bits.
class Evidence {
 public:
  Evidence(Snapshots& batch, unsigned last_lane) : snapshots(batch), known(Lanes::up_to(last_lane)) {}

  /// Those that change just where `changes` does, which starts as 0. Without any to begin with, it finds all that do.
  Clues sift(const Clues& clues, const Lanes& changes);

  Snapshots& snapshots;
  const Lanes known;

 private:
  std::vector<Clue> changed_in(unsigned lane) const;

  std::map<std::pair<Clues, decltype(Lanes::words)>, Clues> sifted_;
};

/// Guesses what one flip-flop holds from snapshots of the RTL's variables, whose layout it does not know.
///
/// When the flip-flop first toggles, all that has toggled with it becomes a clue. Each wrong guess rules some out.
class Guesser {
 public:
  /// `initial` is its value in lane 0.
  Lanes guess(Snapshots& snapshots, bool initial) const;
  /// A new guess, after a wrong one. `stored` is the truth in the known lanes, and the best there is beyond.
  Lanes learn(Evidence& evidence, const Lanes& stored);
  /// Whether it toggles, and nothing in the snapshots is known to go with it.
  bool is_lost() const { return !clues_ && surprises_ != 0; }

 private:
  Clues clues_;                  // the last is in use
  std::uint64_t surprises_ = 0;  // how often it has toggled without any
};

}  // namespace eccvp::gate
