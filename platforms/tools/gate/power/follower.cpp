#include "eccvp/platforms/tools/gate/power/follower.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace eccvp::gate {
namespace {

/// How far the workers may fall behind: enough for a dozen windows of a sampled run.
constexpr std::size_t most_open_batches = 64;

std::optional<BatchSimulator> batch_simulator_for(const rtl::Block& block, const TimedNetlist& timed_netlist,
                                                  const Probe& probe) {
  // RTL whose variables dwarf its netlist, as with a large table, takes longer to copy than the netlist to simulate.
  const std::size_t most_bytes = 4096 + 16 * timed_netlist.gates().size();
  if (block.state().size() > most_bytes) return std::nullopt;
  std::optional<CycleLogic> logic = cycle_logic_of(timed_netlist);
  if (!logic) return std::nullopt;
  return BatchSimulator(timed_netlist.netlist(), *std::move(logic), probe.port_words());
}

bool is_timed(const Follower::Cycle& cycle) { return cycle.entry.is_timed(); }

}  // namespace

Follower::Follower(const rtl::Block& block, const TimedNetlist& timed_netlist, const Simulator::Options& options,
                   Workers& workers, Listener listener)
    : simulator_(timed_netlist, options),
      block_(block),
      probe_(block, timed_netlist.netlist()),
      workers_(workers),
      listener_(std::move(listener)),
      batch_simulator_(batch_simulator_for(block, timed_netlist, probe_)),
      workers_simulators_(batch_simulator_ && !options.records_activity ? workers.size() : 0, simulator_),
      snapshots_(probe_.width() + (batch_simulator_ ? (block.state().size() + 7) / 8 : 0)) {}

void Follower::add(const Cycle& cycle) {
  cycles_.push_back(cycle);
  std::uint64_t* const row = snapshots_.add();
  probe_.sample(row);
  if (batch_simulator_) {
    const std::string_view variables = block_.state();
    std::memcpy(row + probe_.width(), variables.data(), variables.size());
  }
  if (!snapshots_.is_full()) return;
  run_batch();
  if (batches_.size() > most_open_batches) report_oldest();
}

void Follower::finish() {
  if (!cycles_.empty()) run_batch();
  while (!batches_.empty()) report_oldest();
}

void Follower::run_batch() {
  Batch& batch = batches_.emplace_back();
  const bool can_gain = !workers_simulators_.empty() || !std::all_of(cycles_.begin(), cycles_.end(), is_timed);
  if (stored_ && can_gain && batch_simulator_.value().confirms(snapshots_, *stored_)) {
    time_stretches(batch);
    stored_ = batch_simulator_.value().stored(snapshots_.last());
  } else {
    take(simulate(simulator_, stretch_of(0, cycles_.size(), stored_)), batch);
    if (batch_simulator_) stored_ = simulator_.stored();
  }
  batch.cycles = cycles_;
  cycles_.clear();
  snapshots_.restart();
}

void Follower::time_stretches(Batch& batch) {
  const auto begin = cycles_.begin(), end = cycles_.end();
  for (auto first = std::find_if(begin, end, is_timed); first != end;) {
    const auto past = std::find_if_not(first, end, is_timed);
    Stretch stretch = stretch_of(first - begin, past - begin, batch_simulator_.value().stored(first - begin));
    if (workers_simulators_.empty()) {
      take(simulate(simulator_, stretch), batch);
    } else {
      batch.awaited.push_back(workers_.start(
          [this, own = std::move(stretch)](std::size_t worker) { return simulate(workers_simulators_[worker], own); }));
    }
    first = std::find_if(past, end, is_timed);
  }
}

Follower::Stretch Follower::stretch_of(std::size_t first, std::size_t end, std::optional<StoredBits> start) const {
  Stretch stretch{std::move(start), {cycles_.data() + first, cycles_.data() + end}, {}};
  stretch.pins.reserve((end - first + 1) * probe_.width());
  for (std::size_t lane = first; lane <= end; ++lane) {
    stretch.pins.insert(stretch.pins.end(), snapshots_.row(lane), snapshots_.row(lane) + probe_.width());
  }
  return stretch;
}

Follower::Findings Follower::simulate(Simulator& simulator, const Stretch& stretch) const {
  const std::uint64_t* row = stretch.pins.data();
  if (stretch.start) {
    probe_.drive(simulator, row);
    simulator.restore(*stretch.start);
  }
  Findings findings;
  for (const Cycle& cycle : stretch.cycles) {
    row += probe_.width();
    probe_.drive(simulator, row);
    const Energy energy = simulator.cycle(is_timed(cycle));
    if (is_timed(cycle)) findings.energies.push_back(energy);
    if (!cycle.is_checked || findings.difference) continue;
    const std::string text = probe_.difference(simulator, row);
    if (!text.empty()) findings.difference = Difference{cycle, text};
  }
  return findings;
}

void Follower::take(Findings findings, Batch& batch) {
  batch.energies.insert(batch.energies.end(), findings.energies.begin(), findings.energies.end());
  if (findings.difference && (!difference_ || findings.difference->cycle.number < difference_->cycle.number)) {
    difference_ = std::move(findings.difference);
  }
}

void Follower::report_oldest() {
  Batch batch = std::move(batches_.front());
  batches_.pop_front();
  for (std::future<Findings>& findings : batch.awaited) take(findings.get(), batch);
  auto energy = batch.energies.begin();
  for (const Cycle& cycle : batch.cycles) listener_(cycle, is_timed(cycle) ? *energy++ : Energy{});
}

}  // namespace eccvp::gate
