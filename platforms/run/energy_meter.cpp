#include "eccvp/platforms/run/energy_meter.hpp"

#include <algorithm>
#include <utility>

namespace eccvp {
namespace {

constexpr std::size_t most_time_costs = 1024;

/// Unlike `Figure::add()`, it spends no time on where a known sum comes from.
inline void add_joules(Figure& sum, const Figure& price, double count = 1) {
  if (sum.value && price.value) {
    *sum.value += *price.value * count;
  } else {
    sum += price;
  }
}

}  // namespace

EnergyMeter::EnergyMeter(Execution& execution, const Pricing& pricing, double clock_hz)
    : execution_(execution),
      processor_(execution.platform().processor()),
      ledger_(execution.board().ledger),
      pricing_(pricing),
      clock_hz_(clock_hz),
      changes_(ledger_) {
  price_chip();
  window_.components_j.resize(chip_.size());
  if (const ToggleTally* tally = execution.toggle_tally()) toggles_.emplace(*tally, chip_);
}

void EnergyMeter::find_events() {
  events_.clear();
  unseen_.clear();
  time_events_.clear();
  for (const auto& [component, name] : ledger_.events()) {
    const bool is_of_time = chip_events::is_of_the_chip(component) || name == "sleep_cycles";
    events_.push_back({component, name, ledger_.counter(component, name), is_of_time});
    unseen_.push_back(events_.back().counter);
  }
  gained_.counts.resize(ledger_.current().counts.size());
}

void EnergyMeter::count(const Context& context) {
  if (before_.size() <= context.index) before_.resize(context.index + 1);
  Context& before = before_[context.index];
  gained_.cycles += context.cycles - std::exchange(before.cycles, context.cycles);
  const std::size_t counters = gained_.counts.size();
  before.counts.resize(counters);
  const std::uint64_t* const now = context.counts.data();
  std::uint64_t *const earlier = before.counts.data(), *const sums = gained_.counts.data();
  for (std::size_t i = 0; i < counters; ++i) sums[i] += now[i] - std::exchange(earlier[i], now[i]);
}

// A fitted RAM grows with the stacks and the heap, and a fitted core gets a unit when that is first used.
bool EnergyMeter::chip_has_changed() {
  std::uint64_t bytes = processor_.stack().bytes();
  for (const Task& task : ledger_.tasks) bytes += task.stack.bytes();
  for (const Heap& heap : ledger_.heaps) bytes += heap.end - heap.begin;
  const auto seen = std::remove_if(unseen_.begin(), unseen_.end(), [this](Counter each) { return gained(each) != 0; });
  const bool has_changed = std::exchange(ram_in_use_, bytes) != bytes || seen != unseen_.end();
  unseen_.erase(seen, unseen_.end());
  return has_changed;
}

void EnergyMeter::price_chip() {
  chip_ = pricing_.priced(execution_.components());
  tariffs_.clear();
  time_events_.clear();
  time_costs_.clear();
  for (const ComponentCost& component : chip_) tariffs_.push_back({{}, {}, component.energy_of({1, 0, {}}, clock_hz_)});
  for (const Event& event : events_) {
    if (std::count(unseen_.begin(), unseen_.end(), event.counter) != 0) continue;
    if (event.is_of_time) {
      time_events_.push_back(&event);
    } else if (const std::optional<EventPrice> price = EventPrice::in(chip_, event.component, event.name)) {
      Tariff& tariff = tariffs_[price->component];
      if (price->joules.value) {
        tariff.known_j.emplace_back(event.counter, *price->joules.value);
      } else {
        tariff.unknown_j.emplace_back(event.counter, price->joules);
      }
    }
  }
  if (toggles_) toggles_->forget_prices();
}

void EnergyMeter::price_events() {
  for (std::size_t i = 0; i < tariffs_.size(); ++i) {
    double joules = 0;
    for (const auto& [counter, price_j] : tariffs_[i].known_j) joules += price_j * static_cast<double>(gained(counter));
    window_.components_j[i].value = joules;
    for (const auto& [counter, price] : tariffs_[i].unknown_j) {
      if (gained(counter) != 0) window_.components_j[i] += price;
    }
  }
}

EnergyMeter::Window EnergyMeter::cost_of(const TimeCounts& counts) const {
  Window cost{{}, std::vector<Figure>(chip_.size()), {}};
  Work work{static_cast<Cycles>(counts.front()), 0, {}};
  for (std::size_t i = 0; i < time_events_.size(); ++i) {
    const Event& event = *time_events_[i];
    const std::int64_t number = counts[i + 1];
    if (number > 0) work.activity[event.component][event.name] = static_cast<std::uint64_t>(number);
    if (const auto price = number < 0 ? EventPrice::in(chip_, event.component, event.name) : std::nullopt) {
      add_joules(cost.components_j[price->component], price->joules, static_cast<double>(number));
    }
  }
  for (std::size_t i = 0; i < chip_.size(); ++i) add_joules(cost.components_j[i], chip_[i].energy_of(work, clock_hz_));
  cost.time = {work.cycles, work.count(chip_events::sleep, chip_events::cycles_in(SleepState::power_gated)),
               work.seconds(clock_hz_), work.activity.count(chip_events::clock) != 0};
  return cost;
}

void EnergyMeter::price_time() {
  const auto has_happened = [this](const Event* event) { return gained(event->counter) != 0; };
  if (std::none_of(time_events_.begin(), time_events_.end(), has_happened)) {
    const auto cycles = static_cast<double>(gained_.cycles);
    window_.time = {gained_.cycles, 0, cycles / clock_hz_, false};
    for (std::size_t i = 0; i < tariffs_.size(); ++i) add_joules(window_.components_j[i], tariffs_[i].cycle_j, cycles);
    return;
  }
  time_counts_.assign(1, static_cast<std::int64_t>(gained_.cycles));
  for (const Event* event : time_events_) time_counts_.push_back(gained(event->counter));
  if (time_costs_.size() == most_time_costs) time_costs_.clear();
  const auto [entry, is_new] = time_costs_.try_emplace(time_counts_);
  Window& cost = entry->second;
  if (is_new) cost = cost_of(time_counts_);
  window_.time = cost.time;
  for (std::size_t i = 0; i < chip_.size(); ++i) add_joules(window_.components_j[i], cost.components_j[i]);
}

const EnergyMeter::Window& EnergyMeter::next() {
  if (gained_.counts.size() != ledger_.current().counts.size()) find_events();
  gained_.cycles = 0;
  std::fill(gained_.counts.begin(), gained_.counts.end(), 0);
  const std::vector<std::size_t>& changed = changes_.take();
  for (const std::size_t index : changed) count(ledger_.contexts()[index]);
  if (chip_has_changed()) price_chip();
  price_events();
  price_time();
  if (toggles_) {
    for (const std::size_t index : changed) toggles_->add(ledger_.contexts()[index]);
    toggles_->pay(window_.components_j);
  }
  window_.energy_j.value = 0;
  for (const Figure& part : window_.components_j) add_joules(window_.energy_j, part);
  return window_;
}

}  // namespace eccvp
