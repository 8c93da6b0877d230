#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "eccvp/models/common/context_changes.hpp"
#include "eccvp/platforms/cost/pricing.hpp"
#include "eccvp/platforms/execute/execution.hpp"
#include "eccvp/platforms/run/toggle_meter.hpp"

namespace eccvp {

/// Prices a run window by window, measured or not. A run may have millions of windows, so each costs only as much as
/// the contexts that ran in it, and names are looked up once.
class EnergyMeter {
 public:
  struct Time {
    Cycles cycles = 0;
    Cycles gated_cycles = 0;  ///< those of them in which the power was gated
    double seconds = 0;
    bool has_chosen_clock = false;  ///< whether any ran at a frequency that the firmware set
  };

  /// Of a figure that is known, only the value is kept.
  struct Window {
    Time time;
    std::vector<Figure> components_j;
    Figure energy_j;
  };

  /// For an execution that counts its toggles already, if it is to. Leakage is that at `clock_hz`.
  EnergyMeter(Execution& execution, const Pricing& pricing, double clock_hz);
  EnergyMeter(const EnergyMeter&) = delete;
  EnergyMeter& operator=(const EnergyMeter&) = delete;

  /// With the prices for what the firmware has used of each so far.
  const std::vector<ComponentCost>& chip() const { return chip_; }

  /// What a settled ledger has gained since the last call. It holds until the next.
  const Window& next();

 private:
  struct Event {
    std::string component, name;
    Counter counter;
    /// Sleep and the clock: these do not cost a price times a count, but change what the cycles cost.
    bool is_of_time;
  };

  /// What one component pays for each of the other events that have happened, and for a cycle.
  struct Tariff {
    std::vector<std::pair<Counter, double>> known_j;
    std::vector<std::pair<Counter, Figure>> unknown_j;
    Figure cycle_j;
  };

  /// A window's cycles, and then its count of each event of time.
  using TimeCounts = std::vector<std::int64_t>;

  /// In the window. `what_if` can take some back.
  std::int64_t gained(Counter counter) const { return static_cast<std::int64_t>(counter.in(gained_)); }

  void find_events();
  void count(const Context& context);
  bool chip_has_changed();
  void price_chip();
  void price_events();
  void price_time();
  Window cost_of(const TimeCounts& counts) const;

  Execution& execution_;
  const Processor& processor_;
  Ledger& ledger_;
  const Pricing& pricing_;
  double clock_hz_;

  ContextChanges changes_;
  std::vector<Context> before_;
  Context gained_;
  std::vector<Event> events_;
  std::vector<Counter> unseen_;  // of the events that have not happened
  std::vector<const Event*> time_events_;

  std::vector<ComponentCost> chip_;
  std::vector<Tariff> tariffs_;  // by component
  TimeCounts time_counts_;
  std::map<TimeCounts, Window> time_costs_;  // few windows differ in their time
  std::uint64_t ram_in_use_ = 0;
  std::optional<ToggleMeter> toggles_;
  Window window_;
};

}  // namespace eccvp
