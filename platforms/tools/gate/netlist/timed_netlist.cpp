#include "eccvp/platforms/tools/gate/netlist/timed_netlist.hpp"

#include <algorithm>

#include "eccvp/platforms/support/input_error.hpp"
#include "eccvp/platforms/support/names.hpp"

namespace eccvp::gate {
namespace {

constexpr double input_slew_s = 1e-10;

/// The nets that must be known before an instance's outputs are.
std::vector<Net> predecessors(const Instance& instance) {
  const auto& storage = instance.cell->storage;
  return storage ? std::vector{instance.inputs[storage->clock.index]} : instance.inputs;
}

}  // namespace

TimedNetlist::TimedNetlist(Netlist netlist, double voltage_v)
    : netlist_(std::move(netlist)), voltage_v_(voltage_v), wires_(netlist_.net_count()), drivers_(wires_.size()) {
  for (Net net = 0; net < wires_.size(); ++net) wires_[net].load_f = netlist_.wire_f[net];
  for (const Port& port : netlist_.ports) {
    for (const Net net : port.bits) {
      if (port.is_input) wires_[net].slew_s.fill(input_slew_s);
      if (port.name == netlist_.clock) wires_[net].inverted_clock = false;
    }
  }
  std::vector<Gate> unsorted;
  for (const Instance& instance : netlist_.instances) {
    const Cell& cell = *instance.cell;
    for (unsigned input = 0; input < cell.inputs.size(); ++input) {
      wires_[instance.inputs[input]].load_f += cell.inputs[input].capacitance_f;
    }
    for (unsigned output = 0; output < cell.outputs.size(); ++output) {
      const Behaviour& behaviour = behaviours_.try_emplace({&cell, output}, cell, output).first->second;
      unsorted.push_back({&instance, &behaviour, instance.outputs[output]});
    }
  }
  sort_gates(unsorted);
  for (const Gate& gate : gates_) {
    drivers_[gate.net] = &gate;
    propagate(gate);
  }
}

void TimedNetlist::fail(Net net, std::string_view problem) const {
  const std::string& label = netlist_.labels[net];
  throw InputError("{}: {} {}", netlist_.name, label.empty() ? "a net" : in_quotes(label), problem);
}

void TimedNetlist::sort_gates(const std::vector<Gate>& unsorted) {
  std::vector<Net> ready{always_low, always_high};
  for (const Port& port : netlist_.ports) {
    if (port.is_input) ready.insert(ready.end(), port.bits.begin(), port.bits.end());
  }
  std::vector<unsigned> drivers(wires_.size());
  for (const Net net : ready) ++drivers[net];
  std::vector<std::vector<const Gate*>> followers(wires_.size());
  std::vector<unsigned> waiting(wires_.size());
  for (const Gate& gate : unsorted) {
    if (++drivers[gate.net] > 1) fail(gate.net, "has several drivers");
    for (const Net net : predecessors(*gate.instance)) {
      followers[net].push_back(&gate);
      ++waiting[gate.net];
    }
  }
  for (const Instance& instance : netlist_.instances) {
    for (const Net net : instance.inputs) {
      if (drivers[net] == 0) fail(net, "has no driver");
    }
  }
  for (std::size_t next = 0; next < ready.size(); ++next) {
    for (const Gate* gate : followers[ready[next]]) {
      if (--waiting[gate->net] != 0) continue;
      gates_.push_back(*gate);
      ready.push_back(gate->net);
    }
  }
  for (const Gate& gate : unsorted) {
    if (waiting[gate.net] != 0) fail(gate.net, "depends on a combinational loop");
  }
}

void TimedNetlist::propagate(const Gate& gate) {
  const Cell& cell = *gate.instance->cell;
  const bool stores = cell.storage && !cell.is(Storage::Kind::clock_gate);
  if (stores) {
    const Net clock = gate.instance->inputs[cell.storage->clock.index];
    if (clock > always_high && !is_clock(clock)) fail(gate.net, fmt::format("is not clocked by {}", netlist_.clock));
  }
  Wire& wire = wires_[gate.net];
  for (const Behaviour::Effect& effect : gate.behaviour->effects()) {
    if (!effect.flips || (cell.storage && effect.input != cell.storage->clock.index)) continue;
    if (effect.arc != nullptr) {
      double& slew = wire.slew_s[effect.output_rises];
      slew = std::max(slew, effect.arc->slew_s[effect.output_rises].value().at(slew_of(gate, effect), wire.load_f));
    }
    const auto& clock = wires_[gate.instance->inputs[effect.input]].inverted_clock;
    if (clock && !stores) wire.inverted_clock = *clock != (effect.input_rises != effect.output_rises);
  }
}

double TimedNetlist::slew_of(const Gate& gate, const Behaviour::Effect& effect) const {
  return wires_[gate.instance->inputs[effect.input]].slew_s[effect.input_rises];
}

double TimedNetlist::delay_s(const Gate& gate, const Behaviour::Effect& effect) const {
  if (effect.arc == nullptr || is_clock(gate.net)) return 0;
  return effect.arc->delay_s[effect.output_rises].value().at(slew_of(gate, effect), wires_[gate.net].load_f);
}

double TimedNetlist::energy_j(const Gate& gate, const Behaviour::Effect& effect,
                              const std::vector<const LookupTable*>& tables) const {
  double sum = 0;
  for (const LookupTable* table : tables) sum += table->at(slew_of(gate, effect), wires_[gate.net].load_f);
  return sum;
}

}  // namespace eccvp::gate
