#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "eccvp/platforms/tools/gate/netlist/behaviour.hpp"
#include "eccvp/platforms/tools/gate/netlist/netlist.hpp"

namespace eccvp::gate {

/// A netlist with the load and the transition times of every net, and so with a delay and an energy for every edge.
class TimedNetlist {
 public:
  /// One output of an instance.
  struct Gate {
    const Instance* instance;
    const Behaviour* behaviour;
    Net net;
  };

  struct Wire {
    double load_f = 0;
    ByEdge<double> slew_s{};  ///< the slowest that its driver can give
    /// On the clock's network, which has no delay: whether it falls when the clock rises.
    std::optional<bool> inverted_clock;
  };

  /// Throws InputError for a combinational loop, a net without a driver, or storage on another clock.
  TimedNetlist(Netlist netlist, double voltage_v);
  TimedNetlist(const TimedNetlist&) = delete;
  TimedNetlist& operator=(const TimedNetlist&) = delete;

  const Netlist& netlist() const { return netlist_; }
  /// Each after the gates that drive it; for storage, only its clock counts.
  const std::vector<Gate>& gates() const { return gates_; }
  /// Null for an input or a constant.
  const Gate* driver(Net net) const { return drivers_[net]; }
  const Wire& wire(Net net) const { return wires_[net]; }
  bool is_clock(Net net) const { return wires_[net].inverted_clock.has_value(); }

  double delay_s(const Gate& gate, const Behaviour::Effect& effect) const;
  /// The sum of an effect's `input_energy_j` or `output_energy_j`.
  double energy_j(const Gate& gate, const Behaviour::Effect& effect,
                  const std::vector<const LookupTable*>& tables) const;
  /// Of one edge: half of C V squared.
  double switching_j(Net net) const { return wires_[net].load_f * voltage_v_ * voltage_v_ / 2; }

 private:
  void sort_gates(const std::vector<Gate>& unsorted);
  void propagate(const Gate& gate);
  double slew_of(const Gate& gate, const Behaviour::Effect& effect) const;
  [[noreturn]] void fail(Net net, std::string_view problem) const;

  Netlist netlist_;
  double voltage_v_;
  std::map<std::pair<const Cell*, unsigned>, Behaviour> behaviours_;
  std::vector<Gate> gates_;
  std::vector<Wire> wires_;
  std::vector<const Gate*> drivers_;
};

}  // namespace eccvp::gate
