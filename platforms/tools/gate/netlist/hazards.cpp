#include "eccvp/platforms/tools/gate/netlist/hazards.hpp"

#include <algorithm>

namespace eccvp::gate {
namespace {

class HazardCheck {
 public:
  explicit HazardCheck(const TimedNetlist& timed_netlist) : netlist_(timed_netlist) {}

  bool passes(const TimedNetlist::Gate& gate) const {
    if (gate.instance->cell->storage) return has_clean_controls(*gate.instance);
    return !netlist_.is_clock(gate.net) || passes_whole_pulses(gate);
  }

 private:
  /// What drives a net through buffers and inverters.
  struct Origin {
    Net net;
    bool inverted;
    const Instance* instance;  ///< null for an input or a constant

    bool is(Storage::Kind kind) const { return instance != nullptr && instance->cell->is(kind); }
  };

  Origin origin_of(Net net) const {
    for (bool inverted = false;;) {
      const TimedNetlist::Gate* gate = netlist_.driver(net);
      if (gate == nullptr) return {net, inverted, nullptr};
      const Instance& instance = *gate->instance;
      if (instance.cell->storage || instance.inputs.size() != 1) return {net, inverted, &instance};
      inverted ^= gate->behaviour->output(0);
      net = instance.inputs.front();
    }
  }

  bool has_clean_controls(const Instance& instance) const {
    const Storage& storage = instance.cell->storage.value();
    const auto pins = static_cast<unsigned>(instance.inputs.size());
    if (storage.kind != Storage::Kind::flip_flop && depends_on(storage.data, pins)) return false;  // it feeds itself
    for (unsigned pin = 0; pin < pins; ++pin) {
      const Net net = instance.inputs[pin];
      if (net <= always_high) continue;
      if (netlist_.is_clock(net) != (pin == storage.clock.index)) return false;
      if (!depends_on(storage.clear, pin) && !depends_on(storage.preset, pin)) continue;
      const Origin origin = origin_of(net);
      if (origin.instance != nullptr && !origin.is(Storage::Kind::flip_flop)) return false;
    }
    return true;
  }

  /// Of logic in the clock's network: all its other inputs come from latches, and it ignores them while those are open.
  bool passes_whole_pulses(const TimedNetlist::Gate& gate) const {
    const std::vector<Net>& inputs = gate.instance->inputs;
    const auto is_clock = [&](Net net) { return netlist_.is_clock(net); };
    const auto clock_pin = static_cast<unsigned>(std::find_if(inputs.begin(), inputs.end(), is_clock) - inputs.begin());
    const Origin clock = origin_of(inputs[clock_pin]);
    for (unsigned pin = 0; pin < inputs.size(); ++pin) {
      if (pin == clock_pin || inputs[pin] <= always_high) continue;
      const Origin enable = origin_of(inputs[pin]);
      if (!enable.is(Storage::Kind::latch)) return false;
      const Literal opening = enable.instance->cell->storage.value().clock;
      const Origin latch_clock = origin_of(enable.instance->inputs[opening.index]);
      if (latch_clock.net != clock.net) return false;
      const bool level_while_open = opening.inverted == (latch_clock.inverted != clock.inverted);
      if (depends_on(cofactor(gate.behaviour->function(), clock_pin, level_while_open), pin)) return false;
    }
    return true;
  }

  const TimedNetlist& netlist_;
};

}  // namespace

bool is_free_of_hazards(const TimedNetlist& timed_netlist) {
  const HazardCheck check(timed_netlist);
  const std::vector<TimedNetlist::Gate>& gates = timed_netlist.gates();
  return std::all_of(gates.begin(), gates.end(), [&](const TimedNetlist::Gate& gate) { return check.passes(gate); });
}

}  // namespace eccvp::gate
