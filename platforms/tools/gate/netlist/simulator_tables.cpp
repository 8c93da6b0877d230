// How a Simulator lays a netlist out in flat tables. simulator.cpp runs them.
#include <algorithm>
#include <cmath>
#include <limits>

#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/support/names.hpp"
#include "eccvp/platforms/tools/gate/netlist/simulator.hpp"

namespace eccvp::gate {
namespace {

constexpr double ticks_per_mean_delay = 16;
constexpr double longest_delay = 1 << 20;  // in ticks
constexpr double leakage_levels = 1 << 29;

std::int32_t attojoules(double joules, const std::string& culprit) {
  const double rounded = std::round(joules * 1e18);
  if (!(std::abs(rounded) <= std::numeric_limits<std::int32_t>::max())) {
    throw InputError("{}: one edge takes {:.3g} J, which no gate does; are the library's units right?", culprit,
                     joules);
  }
  return static_cast<std::int32_t>(rounded);
}

double mean_delay_s(const TimedNetlist& timed_netlist) {
  double sum = 0, count = 0;
  for (const TimedNetlist::Gate& gate : timed_netlist.gates()) {
    for (const Behaviour::Effect& effect : gate.behaviour->effects()) {
      const double delay = timed_netlist.delay_s(gate, effect);
      if (delay <= 0) continue;
      sum += delay;
      ++count;
    }
  }
  return count == 0 ? 1e-12 : sum / count;
}

}  // namespace

Simulator::Simulator(const TimedNetlist& timed_netlist, const Options& options)
    : netlist_(timed_netlist.netlist()), options_(options) {
  if (options_.tick_s == 0) options_.tick_s = mean_delay_s(timed_netlist) / ticks_per_mean_delay;
  number_nodes(timed_netlist);
  build_tables(timed_netlist);
  build_costs(timed_netlist);
  connect(timed_netlist);
  power_up(timed_netlist);
  if (options_.records_activity) records_.resize(nodes_.size());
}

// An untimed cycle serves the lowest node first. So node 0 is the clock, the rest of its network follows, and
// then each node comes after those that drive it.
void Simulator::number_nodes(const TimedNetlist& timed_netlist) {
  constexpr std::uint32_t unnumbered = ~0U;
  node_of_.assign(netlist_.net_count(), unnumbered);
  std::uint32_t count = 1;
  const auto number = [&](Net net) {
    if (node_of_[net] == unnumbered) node_of_[net] = count++;
  };
  if (const auto clock = netlist_.find_port(netlist_.clock)) node_of_[netlist_.ports[*clock].bits.front()] = 0;
  for (const TimedNetlist::Gate& gate : timed_netlist.gates()) {
    if (timed_netlist.is_clock(gate.net)) number(gate.net);
  }
  first_input_ = count;
  for (const Port& port : netlist_.ports) {
    if (port.is_input) std::for_each(port.bits.begin(), port.bits.end(), number);
  }
  end_input_ = count;
  for (const TimedNetlist::Gate& gate : timed_netlist.gates()) number(gate.net);
  for (Net net = 0; net < netlist_.net_count(); ++net) number(net);

  nodes_.resize(count);
  driven_.resize(count);
  changing_.resize(count / 64 + 1);
  for (Net net = always_high + 1; net < netlist_.net_count(); ++net) {
    nodes_[node_of_[net]].is_clock = timed_netlist.is_clock(net);
    nodes_[node_of_[net]].switching_aj = attojoules(timed_netlist.switching_j(net), netlist_.name);
  }
}

void Simulator::build_tables(const TimedNetlist& timed_netlist) {
  double most_leakage_w = std::numeric_limits<float>::min();
  std::uint32_t size = 0;
  for (const TimedNetlist::Gate& gate : timed_netlist.gates()) {
    if (!first_rows_.emplace(gate.behaviour, size).second) continue;
    size += static_cast<std::uint32_t>(gate.behaviour->steps().size());
    for (unsigned state = 0; state < gate.behaviour->state_count(); ++state) {
      most_leakage_w = std::max(most_leakage_w, std::abs(gate.behaviour->leakage_w(state)));
    }
  }
  leakage_unit_w_ = most_leakage_w / leakage_levels;
  steps_.resize(size);
  leakages_.resize(size);
  for (const auto& [behaviour, first_row] : first_rows_) {
    const unsigned inputs = behaviour->input_count();
    for (unsigned index = 0; index < behaviour->steps().size(); ++index) {
      const Behaviour::Step& step = behaviour->steps()[index];
      leakages_[first_row + index] = leakage_level(*behaviour, index / inputs);
      const auto change = leakage_level(*behaviour, step.next_state) - leakages_[first_row + index];
      steps_[first_row + index] = {first_row + step.next_state * inputs, change,
                                   static_cast<std::uint16_t>(step.effect), behaviour->effects()[step.effect].flips};
    }
  }
}

std::int32_t Simulator::leakage_level(const Behaviour& behaviour, unsigned state) const {
  return static_cast<std::int32_t>(std::lround(behaviour.leakage_w(state) / leakage_unit_w_));
}

// The costs are the largest table, and would not fit a processor's cache. So gates that are alike share theirs.
void Simulator::build_costs(const TimedNetlist& timed_netlist) {
  std::map<std::vector<Cost>, std::uint32_t> known;
  std::size_t wheel_size = 4;
  for (const TimedNetlist::Gate& gate : timed_netlist.gates()) {
    std::vector<Cost> own;
    const std::string& where = gate.instance->cell->where;
    for (const Behaviour::Effect& effect : gate.behaviour->effects()) {
      // Data takes a tick at least, so that all storage has seen a clock edge before any answers to it.
      const double ticks = std::round(timed_netlist.delay_s(gate, effect) / options_.tick_s);
      const auto delay =
          timed_netlist.is_clock(gate.net) ? 0 : static_cast<std::uint32_t>(std::clamp(ticks, 1.0, longest_delay));
      own.push_back({attojoules(timed_netlist.energy_j(gate, effect, effect.input_energy_j), where),
                     attojoules(timed_netlist.energy_j(gate, effect, effect.output_energy_j), where), delay});
      while (wheel_size <= delay) wheel_size *= 2;
    }
    const auto [place, is_new] = known.emplace(own, static_cast<std::uint32_t>(costs_.size()));
    if (is_new) costs_.insert(costs_.end(), own.begin(), own.end());
    nodes_[node_of_[gate.net]].first_cost = place->second;
  }
  wheel_.resize(wheel_size);
}

void Simulator::connect(const TimedNetlist& timed_netlist) {
  std::vector<std::vector<Sink>> sinks(nodes_.size());
  for (const TimedNetlist::Gate& gate : timed_netlist.gates()) {
    const std::vector<Net>& inputs = gate.instance->inputs;
    for (std::uint32_t input = 0; input < inputs.size(); ++input) {
      sinks[node_of_[inputs[input]]].push_back({node_of_[gate.net], timed_netlist.is_clock(inputs[input]), input});
    }
    if (!gate.instance->cell->storage) continue;
    const std::uint32_t first_row = first_rows_.at(gate.behaviour);
    keepers_.push_back({node_of_[gate.net], static_cast<std::uint32_t>(gate.instance - netlist_.instances.data()),
                        first_row, first_row + static_cast<std::uint32_t>(gate.behaviour->steps().size() / 2),
                        gate.behaviour});
  }
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    nodes_[node].first_sink = static_cast<std::uint32_t>(sinks_.size());
    sinks_.insert(sinks_.end(), sinks[node].begin(), sinks[node].end());
    nodes_[node].end_sink = static_cast<std::uint32_t>(sinks_.size());
  }
  sinks_.resize(sinks_.size() + sinks_at_once);
  reached_.resize(sinks_.size());
}

// Nets first take the values that follow from inputs and storage of 0, without any edge. Then the clears, presets and
// open latches act.
void Simulator::power_up(const TimedNetlist& timed_netlist) {
  const auto inputs_of = [&](const TimedNetlist::Gate& gate) {
    unsigned state = 0;
    for (unsigned input = 0; input < gate.behaviour->input_count(); ++input) {
      state |= static_cast<unsigned>(nodes_[node_of_[gate.instance->inputs[input]]].value) << input;
    }
    return gate.behaviour->initial(state);
  };
  nodes_[node_of_[always_high]].value = true;
  for (const TimedNetlist::Gate& gate : timed_netlist.gates()) {
    nodes_[node_of_[gate.net]].value = gate.behaviour->output(inputs_of(gate));
  }
  for (const TimedNetlist::Gate& gate : timed_netlist.gates()) {
    Node& node = nodes_[node_of_[gate.net]];
    const unsigned state = gate.behaviour->settled(inputs_of(gate));
    node.row = first_rows_.at(gate.behaviour) + state * gate.behaviour->input_count();
    leakage_ += leakage_level(*gate.behaviour, state);
    if (gate.behaviour->output(state) != node.value) mark(node_of_[gate.net]);
  }
  untimed_half();
}

}  // namespace eccvp::gate
