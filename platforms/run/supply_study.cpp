#include "eccvp/platforms/run/supply_study.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "eccvp/platforms/config/layers.hpp"
#include "eccvp/platforms/cost/cost.hpp"
#include "eccvp/platforms/run/energy_meter.hpp"
#include "eccvp/platforms/support/quantity.hpp"

namespace eccvp {
namespace {

constexpr Cycles default_window = 1000;

Configuration with_workload(const Configuration& configuration, const JsonValue& workload) {
  const Layers layers{configuration.document.node(), setting_layer("supply", "extends", {}),
                      nested_layer("workload", workload)};
  return Configuration(merge_layers(layers));
}

/// A number of bytes, or what is named: all that went through the serial port, a workload's value, or a variable.
std::uint64_t payload_bytes(const JsonValue& part, Execution& execution) {
  const std::string& name = part.text();
  if (parse_bytes(name)) return part.bytes(0, UINT32_MAX);
  if (name == "console") return execution.board().printed_bytes();
  if (name == "input") return execution.board().input.size();
  if (!execution.workload()) {
    const std::uint32_t size = part.blaming([&] { return execution.symbols().get(name).size; });
    if (size == 0) part.fail(fmt::format("the firmware states no size for {}; give a number", in_quotes(name)));
    return size;
  }
  Names known;
  for (const auto& [value, bytes] : execution.workload()->message_bytes()) {
    if (value == name) return bytes;
    known.push_back(value);
  }
  part.fail(unknown_name("input or output", name, known));
}

std::uint64_t payload_bytes(const std::vector<JsonValue>& parts, Execution& execution) {
  std::uint64_t sum = 0;
  for (const JsonValue& part : parts) sum += payload_bytes(part, execution);
  return sum;
}

/// Its functions and tables, and under the name of its file whatever else it has there.
RomContents contents_of(const ComponentRecord& rom, Execution& execution) {
  const Platform& platform = execution.platform();
  std::map<std::uint32_t, const Symbol*> by_address;
  for (const Symbol& symbol : execution.image().symbols) {
    const auto place = platform.architecture().locate(symbol.address);
    const Window* window = place ? platform.map(place->space).find(place->address) : nullptr;
    if (symbol.size == 0 || symbol.kind == Symbol::Kind::constant || window == nullptr) continue;
    if (window->component->name == rom.name) by_address.emplace(symbol.address, &symbol);
  }
  RomContents contents;
  std::uint64_t rest = rom.used_bytes.value(), end = 0;
  for (const auto& [address, symbol] : by_address) {
    if (address < end || symbol->size > rest || !contents.emplace(symbol->name, symbol->size).second) continue;
    rest -= symbol->size;
    end = std::uint64_t{address} + symbol->size;
  }
  contents.emplace(std::filesystem::weakly_canonical(execution.image().file).string(), rest);
  return contents;
}

}  // namespace

SupplyStudy::SupplyStudy(const Configuration& configuration, Execution& execution, const Pricing& pricing,
                         const Sampling& sampling)
    : supply_(configuration.document.at("supply")), execution_(execution), pricing_(pricing) {
  if (!supply_.battery) return;
  for (const Supply::Operation& operation : supply_.battery->operations) {
    std::unique_ptr<Other>& other = others_.emplace_back();
    if (!operation.workload) continue;
    const Registry& registry = execution.registry();
    other = std::make_unique<Other>(SampledJob(with_workload(configuration, *operation.workload), registry, sampling),
                                    registry);
  }
}

SupplyStudy::~SupplyStudy() = default;

void SupplyStudy::load() {
  for (const auto& other : others_) {
    if (!other) continue;
    other->load();
    other->count_toggles(pricing_.technology().terms());
  }
  for (std::size_t i = 0; i < others_.size(); ++i) {  // so that a wrong name costs no run
    const Supply::Operation& operation = supply_.battery.value().operations[i];
    for (const auto* payload : {&operation.sent, &operation.received}) payload_bytes(*payload, execution_of(i));
  }
  if (!supply_.harvester) return;
  for (const ComponentPlan& plan : execution_.platform().blueprint().components()) {
    if (plan.settings.values.count("access_ns") == 0 || plan.settings.number("access_ns") == 0) continue;
    plan.source.at("access_ns").fail("a harvester's range of clocks needs the same cycles at each; give wait_states");
  }
  meter_ = std::make_unique<EnergyMeter>(execution_, pricing_, std::numeric_limits<double>::infinity());
  const std::optional<double> window_s = supply_.harvester->window_s;
  const Cycles window =
      window_s ? std::llround(std::clamp(*window_s * pricing_.clock_hz(), 1.0, 1e15)) : default_window;
  execution_.schedule(window, [this, window] {
    sample();
    return execution_.platform().processor().now() + window;
  });
}

/// Prices what has happened since the last sample, as at a clock too fast for anything to leak.
/// A long run has too many windows to keep for later.
void SupplyStudy::sample() {
  execution_.settle();
  const auto& [time, components_j, energy_j] = meter_->next();
  if (time.has_chosen_clock) {
    trace_.spent_j += Figure::unknown("a harvester needs one clock, and the firmware sets its own");
  }
  trace_.spent_j += energy_j;
  double gated_w_cycles = trace_.samples().back().gated_w_cycles;
  if (time.gated_cycles != 0) {
    for (const ComponentCost& each : meter_->chip()) {
      const double left_w = each.asleep(SleepState::power_gated).power_w.value.value_or(0);
      gated_w_cycles += (each.prices.leakage_w.value.value_or(0) - left_w) * static_cast<double>(time.gated_cycles);
    }
  }
  cycles_ += time.cycles;
  trace_.add({cycles_, trace_.spent_j.value.value_or(0), execution_.platform().processor().pc(), gated_w_cycles});
}

void SupplyStudy::complete(RunRecord& record) {
  runs_.clear();
  for (std::size_t i = 0; i < others_.size(); ++i) {
    const Supply::Operation& operation = supply_.battery.value().operations[i];
    Execution& execution = execution_of(i);
    if (others_[i]) execution.run();
    const Clocks& clocks = execution.board().clocks;
    runs_.push_back({others_[i] ? execution.record() : record, !others_[i], clocks.last_sleep(), clocks.core_hz(),
                     payload_bytes(operation.sent, execution), payload_bytes(operation.received, execution)});
    OperationRun& run = runs_.back();
    if (others_[i]) others_[i]->job.complete(run.record);
    if (!run.record.failure().empty()) return;
    for (const ComponentRecord& each : run.record.measured.components) {
      if (each.used_bytes && each.type != "ram") run.roms[each.name] = contents_of(each, execution);
    }
  }
  if (std::count(others_.begin(), others_.end(), nullptr) != 0) record.measured.components = shared_chip(runs_);
}

void SupplyStudy::judge(Result& result) {
  judge_voltage(result, supply_, pricing_);
  if (!result.failure().empty()) return;
  if (supply_.battery) return judge_battery(result, supply_, std::move(runs_), pricing_);
  sample();
  judge_harvest(result, supply_, trace_, pricing_, execution_.symbols());
}

}  // namespace eccvp
