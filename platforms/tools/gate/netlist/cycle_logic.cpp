#include "eccvp/platforms/tools/gate/netlist/cycle_logic.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "eccvp/platforms/tools/gate/netlist/hazards.hpp"

namespace eccvp::gate {
namespace {

using Signal = LaneLogic::Signal;

/// A function as a tree of choices, each after those that it chooses between. Places 0 and 1 are the constants.
class DecisionTree {
 public:
  explicit DecisionTree(const TruthTable& function) : root_(grow(function)) {}

  template <class Variables>
  Signal build(LaneLogic& logic, const Variables& variables) const {
    std::vector<Signal> places{Signal::constant(false), Signal::constant(true)};
    places.reserve(2 + choices_.size());
    for (const Choice& choice : choices_) {
      places.push_back(logic.choose(variables(choice.variable), places[choice.if_set], places[choice.if_clear]));
    }
    return places[root_];
  }

 private:
  struct Choice {
    unsigned variable;
    std::size_t if_set, if_clear;
  };

  static unsigned variable_count(const TruthTable& function) {
    unsigned count = 0;
    for (unsigned index = 0; index < max_variables; ++index) count += depends_on(function, index) ? 1 : 0;
    return count;
  }

  // Decides first what leaves the least to decide, such as a multiplexer's select.
  std::size_t grow(const TruthTable& function) {
    if (function.none() || function.all()) return function.all() ? 1 : 0;
    std::pair<unsigned, unsigned> best{2 * max_variables, 0};
    for (unsigned index = 0; index < max_variables; ++index) {
      const unsigned left =
          variable_count(cofactor(function, index, true)) + variable_count(cofactor(function, index, false));
      if (depends_on(function, index)) best = std::min(best, {left, index});
    }
    const unsigned index = best.second;
    const Choice choice{index, grow(cofactor(function, index, true)), grow(cofactor(function, index, false))};
    choices_.push_back(choice);
    return choices_.size() + 1;
  }

  std::vector<Choice> choices_;
  std::size_t root_;
};

/// Gives each net a signal for the end of either half of the cycle. Most nets follow only from inputs and from
/// flip-flops on the rising edge, and `LaneLogic` finds their two to be the same.
class CycleLogicBuilder {
 public:
  explicit CycleLogicBuilder(const TimedNetlist& timed_netlist)
      : timed_netlist_(timed_netlist),
        netlist_(timed_netlist.netlist()),
        signals_(netlist_.net_count()),
        given_(netlist_.instances.size()) {}

  std::optional<CycleLogic> build() && {
    add_inputs();
    for (const Port& port : netlist_.ports) {
      std::vector<Signal>& bits = result_.ports.emplace_back();
      if (port.name == netlist_.clock) continue;
      for (const Net net : port.bits) bits.push_back(output(signal(net, low)));
    }
    for (const Instance& instance : netlist_.instances) {
      if (instance.cell->storage) add_storage(instance);
    }
    if (has_loop_) return std::nullopt;
    output(result_.forced);
    logic_.compile(outputs_);
    return std::move(result_);
  }

 private:
  /// By the clock's level. The high half comes first.
  enum Half { low, high };

  /// A path that is longer is taken for a loop.
  static constexpr unsigned longest_path = 2000;

  std::size_t index_of(const Instance& instance) const { return &instance - netlist_.instances.data(); }
  Signal output(Signal kept) { return outputs_.emplace_back(kept); }

  void add_inputs() {
    signals_[always_low].fill(Signal::constant(false));
    signals_[always_high].fill(Signal::constant(true));
    for (const Port& port : netlist_.ports) {
      if (!port.is_input) continue;
      for (const Net net : port.bits) {
        if (port.name == netlist_.clock) {
          signals_[net] = {Signal::constant(false), Signal::constant(true)};
        } else {
          signals_[net].fill(logic_.input());
        }
      }
    }
    for (const Instance& instance : netlist_.instances) {
      if (instance.cell->storage) given_[index_of(instance)] = logic_.input();
    }
  }

  void add_storage(const Instance& instance) {
    const Storage& storage = instance.cell->storage.value();
    const std::size_t index = index_of(instance);
    if (storage.kind == Storage::Kind::flip_flop) {
      result_.flip_flops.push_back({index, given_[index], output(clocked(instance))});
    } else {
      result_.latches.push_back({index, given_[index], output(stored(instance, low))});
    }
    for (const TruthTable* force : {&storage.clear, &storage.preset}) {
      const Signal at_end = evaluate(*force, instance, low);
      for (const Signal acts : {logic_.delayed(at_end), evaluate(*force, instance, high), at_end}) {
        if (forces_.insert(acts.code).second) result_.forced = logic_.either(result_.forced, acts);
      }
    }
  }

  Signal signal(Net net, Half half) {
    std::optional<Signal>& known = signals_[net][half];
    if (known) return *known;
    const TimedNetlist::Gate* gate = timed_netlist_.driver(net);
    has_loop_ |= depth_ == longest_path;
    if (has_loop_ || gate == nullptr) return Signal::constant(false);
    ++depth_;
    known = evaluate(gate->behaviour->function(), *gate->instance, half);
    --depth_;
    return *known;
  }

  Signal evaluate(const TruthTable& function, const Instance& instance, Half half) {
    return trees_.try_emplace(&function, function).first->second.build(logic_, [&](unsigned pin) {
      return pin < instance.inputs.size() ? signal(instance.inputs[pin], half) : stored(instance, half);
    });
  }

  /// Whether a latch is open, or a flip-flop's clock at the level that its edge leads to.
  Signal is_active(const Instance& instance, Half half) {
    const Literal clock = instance.cell->storage.value().clock;
    return signal(instance.inputs[clock.index], half).inverted_if(clock.inverted);
  }

  bool acts_on_rise(const Instance& flip_flop) const {
    const Literal clock = flip_flop.cell->storage.value().clock;
    return timed_netlist_.wire(flip_flop.inputs[clock.index]).inverted_clock == clock.inverted;
  }

  Signal stored(const Instance& instance, Half half) {
    if (!instance.cell->is(Storage::Kind::flip_flop)) return latched(instance, half);
    const Signal given = given_[index_of(instance)];
    return half == low || acts_on_rise(instance) ? given : logic_.delayed(given);
  }

  Signal latched(const Instance& latch, Half half) {
    std::array<Signal, 2> open, data;
    for (const Half each : {high, low}) {
      open[each] = is_active(latch, each);
      const bool never_opens = open[each] == Signal::constant(false);
      if (!never_opens) data[each] = evaluate(latch.cell->storage.value().data, latch, each);
    }
    const Signal load = logic_.either(open[high], open[low]);
    const Signal at_end = logic_.held(load, logic_.choose(open[low], data[low], data[high]), given_[index_of(latch)]);
    return half == low ? at_end : logic_.choose(open[high], data[high], logic_.delayed(at_end));
  }

  Signal clocked(const Instance& flip_flop) {
    const Half half = acts_on_rise(flip_flop) ? high : low, before = half == high ? low : high;
    const auto earlier = [&](Signal value) { return half == high ? logic_.delayed(value) : value; };
    const Signal was_active = earlier(is_active(flip_flop, before));
    const Signal edge = logic_.both(is_active(flip_flop, half), ~was_active);
    const Signal data = earlier(evaluate(flip_flop.cell->storage.value().data, flip_flop, before));
    return logic_.held(edge, data, given_[index_of(flip_flop)]);
  }

  const TimedNetlist& timed_netlist_;
  const Netlist& netlist_;
  CycleLogic result_;
  LaneLogic& logic_ = result_.logic;
  std::vector<std::array<std::optional<Signal>, 2>> signals_;  // of each net, in each half
  std::vector<Signal> given_;                                  // of each instance that stores
  std::vector<Signal> outputs_;
  std::set<std::uint32_t> forces_;
  std::map<const TruthTable*, DecisionTree> trees_;
  unsigned depth_ = 0;
  bool has_loop_ = false;
};

}  // namespace

std::optional<CycleLogic> cycle_logic_of(const TimedNetlist& timed_netlist) {
  if (!is_free_of_hazards(timed_netlist)) return std::nullopt;
  return CycleLogicBuilder(timed_netlist).build();
}

}  // namespace eccvp::gate
