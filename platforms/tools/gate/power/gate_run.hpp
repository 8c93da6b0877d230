#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "eccvp/models/cpu/engine/observer.hpp"
#include "eccvp/platforms/run/simulation.hpp"
#include "eccvp/platforms/tools/gate/power/energy_tally.hpp"
#include "eccvp/platforms/tools/gate/power/follower.hpp"
#include "eccvp/platforms/tools/gate/synthesis/synthesis.hpp"

namespace eccvp::gate {

/// A platform on RTL, wherever it has any, with a netlist that follows each block. If the two ever differ at an
/// output, the run stops as `mismatch`, a little later.
class GateRun final : Observer {
 public:
  /// By their blocks' names.
  using Netlists = std::map<std::string, TimedNetlist>;

  struct Options {
    Surroundings surroundings;
    Sampling sampling;
    bool records_activity = false;
    Names only = {};  ///< If there are any, just these components get a netlist, and the others run as they are.
    const Netlists* netlists = nullptr;  ///< in place of synthesising each block
    unsigned jobs = 1;                   ///< If more than one, so many threads run the timed cycles.
  };

  /// A component that has a netlist.
  class Block final : public rtl::PinMonitor {
   public:
    Block(GateRun& run, std::size_t index, const Options& options);

    const ComponentPlan& plan;

   private:
    std::unique_ptr<const TimedNetlist> own_netlist_;

   public:
    const TimedNetlist& timed_netlist;
    const BlockFigures figures;

    const EnergyTally& tally() const { return tally_; }
    const Simulator& simulator() const { return follower_.simulator(); }
    Cycles now() const { return now_; }

    /// Waits for the netlist to catch up.
    void finish() { follower_.finish(); }
    /// The first cycle in which the netlist is known to differ, and the stop that says so.
    std::optional<std::pair<Cycles, Stop>> mismatch() const;

    void cycle() override;
    void idle(Cycles count) override;
    void stopped(Cycles count) override;

   private:
    void account_for(const Follower::Cycle& followed, const Energy& energy);

    GateRun& run_;
    const rtl::Block& rtl_;
    Follower follower_;
    EnergyTally tally_;
    Cycles now_ = 0;
  };

  /// Synthesises, elaborates and loads, so a process can make one. The library must outlive it. Throws InputError.
  GateRun(const Configuration& configuration, const Library& library, const Options& options);

  Simulation& simulation() { return simulation_; }
  const Library& library() const { return library_; }
  const Options& options() const { return options_; }
  /// The processor first, if it has a netlist.
  const std::deque<Block>& blocks() const { return blocks_; }

  /// Is told of every timed cycle. Those of one block come in order, but late, and in runs.
  std::function<void(const Block& block, Cycles cycle, const Energy& energy)> on_cycle;

  void run();

  /// Blocks have their netlists' area and energy, and RAMs those of the library's macros if it has any. The rest is
  /// priced by the configuration's technology. Call it once.
  Result result();

 private:
  void retired(Processor& processor, const Retirement& retirement) override;
  Cycles catch_up();
  std::optional<PriceList> macros_for(const ComponentRecord& component);
  Result priced_by_library();

  const Library& library_;
  Options options_;
  Simulation simulation_;
  CyclePlan plan_;
  std::deque<Block> blocks_;
  Workers workers_;  // after the blocks, whose simulators they use
  const Context* last_context_ = nullptr;
};

}  // namespace eccvp::gate
