#include "eccvp/platforms/run/supply_study.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "eccvp/platforms/config/layers.hpp"
#include "eccvp/platforms/run/simulation.hpp"

namespace eccvp {
namespace {

constexpr Cycles default_window = 1000;

Configuration with_workload(const Configuration& configuration, const JsonValue& workload) {
  return Configuration(merge_layers({configuration.document.node(), setting_layer("supply", "extends", {}),
                                     setting_layer("supply", "supply", {}), nested_layer("workload", workload)}));
}

Figure sleeping_power(const std::vector<ComponentCost>& components, double clock_hz) {
  Figure cycle_j;
  for (const ComponentCost& component : components) {
    cycle_j += component.prices.energy_j({{"sleep_cycles", &component == &components.front() ? 1 : 0}}, 1, clock_hz);
  }
  return cycle_j.times(clock_hz);
}

}  // namespace

SupplyStudy::SupplyStudy(const JsonValue& supply, Simulation& simulation) : supply_(supply), simulation_(simulation) {
  if (!supply_.battery) return;
  for (const Supply::Operation& operation : supply_.battery->operations) {
    others_.push_back(operation.workload
                          ? std::make_unique<Simulation>(with_workload(simulation.configuration(), *operation.workload))
                          : nullptr);
  }
}

SupplyStudy::~SupplyStudy() = default;

void SupplyStudy::load() {
  for (const auto& other : others_) {
    if (other) other->load();
  }
  if (!supply_.harvester) return;
  const std::optional<double> window_s = supply_.harvester->window_s;
  const Cycles window =
      window_s ? std::llround(std::clamp(*window_s * simulation_.configuration().clock_hz, 1.0, 1e15)) : default_window;
  simulation_.schedule(window, [this, window] {
    sample();
    return simulation_.platform().processor().now() + window;
  });
}

/// Prices what has happened since the last sample, as at a clock too fast for anything to leak.
void SupplyStudy::sample() {
  const Cycles now = simulation_.settle();
  Activity activity = simulation_.board().ledger.total_activity();
  for (const ComponentCost& component : simulation_.components()) {
    Activity::mapped_type fresh = activity[component.name];
    for (auto& [event, count] : fresh) count -= sampled_[component.name][event];
    spent_j_ +=
        component.prices.energy_j(fresh, now - trace_.samples().back().cycle, std::numeric_limits<double>::infinity());
  }
  sampled_ = std::move(activity);
  trace_.add({now, spent_j_.value.value_or(0), simulation_.platform().processor().pc()});
}

void SupplyStudy::judge_battery(Result& result) {
  std::vector<OperationCost> costs;
  for (std::size_t i = 0; i < others_.size(); ++i) {
    std::optional<Result> own;
    if (others_[i]) {
      others_[i]->run();
      own = others_[i]->result();
    }
    if (own && !own->failure.empty()) {
      result.failure = fmt::format("the operation {} failed: {}", in_quotes(supply_.battery.value().operations[i].name),
                                   own->failure);
      return;
    }
    const Profile& measured = own ? own->measured : result.measured;
    costs.push_back({measured.time_s, measured.energy_j});
  }
  result.battery = battery_life(supply_, costs, sleeping_power(result.measured.components, result.clock_hz));
}

void SupplyStudy::judge(Result& result) {
  if (!result.failure.empty()) return;
  if (supply_.battery) return judge_battery(result);

  sample();
  if (!spent_j_.value) {
    result.failure = "the supply cannot be judged without the run's energy: " + spent_j_.note;
    return;
  }
  for (const ComponentCost& component : result.measured.components)
    trace_.leakage_w += component.prices.leakage_w.value.value_or(0);
  Harvest& harvest = result.harvest.emplace(follow_harvest(supply_, trace_, result.clock_hz));
  if (harvest.brownout) harvest.brownout->symbol = simulation_.symbols().describe(harvest.brownout->pc);
}

}  // namespace eccvp
