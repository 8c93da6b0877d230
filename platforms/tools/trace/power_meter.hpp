#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "eccvp/platforms/run/energy_meter.hpp"
#include "eccvp/platforms/run/simulation.hpp"

namespace eccvp {

/// What was spent between two instruction boundaries. An energy is missing where a price is.
struct PowerSample {
  PowerSample followed_by(const PowerSample& next) const;

  Cycles start = 0;
  Cycles end = 0;
  double seconds = 0;
  std::optional<double> energy_j;
  std::vector<std::optional<double>> components_j;
};

/// Prices a run window by window. Each ends at the first instruction boundary at or after a multiple of `window`.
class PowerMeter {
 public:
  PowerMeter(Simulation& simulation, Cycles window, std::function<void(const PowerSample&)> sink);
  PowerMeter(const PowerMeter&) = delete;
  PowerMeter& operator=(const PowerMeter&) = delete;

  const std::vector<ComponentCost>& components() const { return meter_.chip(); }

  /// Ends the current window here. Call it once the run has stopped.
  void sample();
  void double_the_window() { window_ *= 2; }

 private:
  Simulation& simulation_;
  Cycles window_;
  std::function<void(const PowerSample&)> sink_;
  EnergyMeter meter_;
  PowerSample last_;
};

/// What a context of the finished run cost, without its callees. A price that is unknown counts as nothing.
double own_energy_j(const Ledger& ledger, const ToggleCounts& toggles, const Context& context, const Result& result);

}  // namespace eccvp
