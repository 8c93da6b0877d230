#pragma once

#include <deque>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "eccvp/platforms/tools/gate/netlist/batch_simulator.hpp"
#include "eccvp/platforms/tools/gate/power/probe.hpp"
#include "eccvp/platforms/tools/gate/power/sampling.hpp"
#include "eccvp/platforms/tools/gate/power/workers.hpp"

namespace eccvp::gate {

/// A netlist that follows its Verilated block at a distance, a batch of cycles at a time.
///
/// A `BatchSimulator` takes it through the batch, and so gives the state from which a worker runs each stretch of timed
/// cycles. A batch that it does not confirm goes through a `Simulator`, one cycle after another. The results are the
/// same either way, and come at times that depend on neither that nor the workers.
class Follower {
 public:
  struct Cycle {
    Cycles number;
    CyclePlan::Entry entry;
    Address pc;
    bool is_checked;  ///< whether the outputs must be the RTL's
  };

  struct Difference {
    Cycle cycle;
    std::string text;
  };

  /// Is told of all cycles in order, some thousands late. One that is not timed has no energy.
  using Listener = std::function<void(const Cycle& cycle, const Energy& energy)>;

  /// Destroy the workers first. Throws InputError if the block lacks one of the netlist's ports.
  Follower(const rtl::Block& block, const TimedNetlist& timed_netlist, const Simulator::Options& options,
           Workers& workers, Listener listener);

  /// Takes the cycle that the block's pins show.
  void add(const Cycle& cycle);
  /// Catches up with the block.
  void finish();

  /// The first that is known so far.
  const std::optional<Difference>& difference() const { return difference_; }
  /// Has the activity of all timed cycles, if that is recorded.
  const Simulator& simulator() const { return simulator_; }

 private:
  /// Consecutive cycles, with all that a simulator needs to run them.
  struct Stretch {
    std::optional<StoredBits> start;  ///< nothing if the simulator is there already
    std::vector<Cycle> cycles;
    std::vector<std::uint64_t> pins;  ///< a row for the cycle before them, and one for each
  };

  struct Findings {
    std::vector<Energy> energies;  ///< of the timed cycles
    std::optional<Difference> difference;
  };

  struct Batch {
    std::vector<Cycle> cycles;
    std::vector<Energy> energies;
    std::vector<std::future<Findings>> awaited;
  };

  void run_batch();
  void time_stretches(Batch& batch);
  Stretch stretch_of(std::size_t first, std::size_t end, std::optional<StoredBits> start) const;
  Findings simulate(Simulator& simulator, const Stretch& stretch) const;
  void take(Findings findings, Batch& batch);
  void report_oldest();

  Simulator simulator_;
  const rtl::Block& block_;
  Probe probe_;
  Workers& workers_;
  Listener listener_;
  std::optional<BatchSimulator> batch_simulator_;
  std::vector<Simulator> workers_simulators_;  // none if `simulator_` is to time all cycles

  Snapshots snapshots_;  // the pins and then, for the batch simulator, the RTL's variables
  std::vector<Cycle> cycles_;
  std::optional<StoredBits> stored_;  // before those; nothing at power-up, and without a batch simulator
  std::deque<Batch> batches_;         // that are yet to be reported
  std::optional<Difference> difference_;
};

}  // namespace eccvp::gate
