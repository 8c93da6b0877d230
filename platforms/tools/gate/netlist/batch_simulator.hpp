#pragma once

#include <cstdint>
#include <vector>

#include "eccvp/platforms/tools/gate/netlist/cycle_logic.hpp"
#include "eccvp/platforms/tools/gate/netlist/guesser.hpp"

namespace eccvp::gate {

/// Runs all cycles of a batch at once, without delays: each gate is evaluated for all of them in a few instructions.
///
/// That needs the flip-flops' values in every cycle beforehand, so they are guessed. The logic then says what the
/// flip-flops come to hold. If that is what was guessed, the guess is the truth, by induction from the known lane 0.
/// If not, it is true up to the first difference, and another pass starts from a better guess. So bad guesses cost
/// time, and never change a result.
class BatchSimulator {
 public:
  /// In a row of the snapshots, the netlist's port `p` starts at the word `port_words[p]`.
  BatchSimulator(const Netlist& netlist, CycleLogic logic, const std::vector<std::size_t>& port_words);

  /// `start` holds in row 0. Returns whether the netlist gives the snapshots' outputs for their inputs. It declines,
  /// with false too, if a clear or a preset acts, or if guessing has lately cost more than it saves.
  bool confirms(Snapshots& snapshots, const StoredBits& start);
  /// At the end of a cycle of the batch that was confirmed last.
  StoredBits stored(unsigned lane) const;

  /// Through the logic, in all batches so far.
  std::uint64_t passes() const { return passes_; }

 private:
  struct PortBit {
    LaneLogic::Signal signal;
    std::size_t column;
  };

  bool solve(Snapshots& snapshots, const Lanes& cycles);

  std::size_t instance_count_;
  CycleLogic cycle_;
  std::vector<PortBit> inputs_, outputs_;
  std::vector<Guesser> guessers_;  // for each flip-flop
  std::uint64_t passes_ = 0, allowed_passes_;
};

}  // namespace eccvp::gate
