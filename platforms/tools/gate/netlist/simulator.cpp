#include "eccvp/platforms/tools/gate/netlist/simulator.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "eccvp/platforms/support/input_error.hpp"

namespace eccvp::gate {
namespace {

constexpr std::uint32_t clock_node = 0;
constexpr std::uint32_t clock_tick = 1, input_tick = 2;

/// Only open latches can close a loop. No half cycle that settles comes near these.
constexpr std::size_t most_events = std::size_t{1} << 26;
constexpr unsigned most_passes = 10000;

}  // namespace

Energy& Energy::operator+=(const Energy& other) {
  switching_j += other.switching_j;
  internal_j += other.internal_j;
  clock_j += other.clock_j;
  leakage_j += other.leakage_j;
  return *this;
}

Energy Energy::times(double factor) const {
  return {switching_j * factor, internal_j * factor, clock_j * factor, leakage_j * factor};
}

void Simulator::drive(std::size_t port, std::uint64_t value, std::size_t first_bit) {
  const std::vector<Net>& bits = netlist_.ports[port].bits;
  for (std::size_t bit = first_bit; bit < std::min(bits.size(), first_bit + 64); ++bit, value >>= 1) {
    driven_[node_of_[bits[bit]]] = value & 1;
  }
}

std::uint64_t Simulator::read(std::size_t port, std::size_t first_bit) const {
  const std::vector<Net>& bits = netlist_.ports[port].bits;
  std::uint64_t value = 0;
  for (std::size_t bit = std::min(bits.size(), first_bit + 64); bit > first_bit; --bit) {
    value = value << 1 | static_cast<std::uint64_t>(nodes_[node_of_[bits[bit - 1]]].value);
  }
  return value;
}

Energy Simulator::timed_cycle() {
  switching_aj_ = internal_aj_ = clock_aj_ = 0;
  if (std::exchange(started_, true)) post(clock_node, clock_tick);
  for (std::uint32_t node = first_input_; node < end_input_; ++node) {
    if ((driven_[node] != 0) != nodes_[node].value) post(node, input_tick);
  }
  std::int64_t leakage = timed_half();
  if (nodes_[clock_node].value) post(clock_node, clock_tick);
  leakage += timed_half();

  const auto joules = [](std::int64_t attojoules) { return static_cast<double>(attojoules) * 1e-18; };
  return {joules(switching_aj_), joules(internal_aj_), joules(clock_aj_),
          static_cast<double>(leakage) * leakage_unit_w_ / (2 * options_.clock_hz)};
}

void Simulator::post(std::uint32_t node, std::uint32_t tick) {
  if (event_count_ >= events_.size()) grow_events();
  nodes_[node].due = tick;
  events_[event_count_] = {node, wheel_[tick]};
  wheel_[tick] = event_count_++;
  ++outstanding_;
}

void Simulator::grow_events() {
  if (events_.size() > most_events) fail_to_settle();
  events_.resize(2 * (events_.size() + sinks_.size()));
}

std::int64_t Simulator::timed_half() {
  if (records_.empty()) {
    run_timed<false>();
  } else {
    run_timed<true>();
  }
  ++timed_halves_;
  return leakage_;
}

// Whether an event is stale and whether a gate's output flips are as good as random. So the edges of a tick pass
// through three short loops that write in any case and keep by arithmetic, rather than through one that branches.
template <bool Records>
void Simulator::run_timed() {
  const auto wheel_mask = static_cast<std::uint32_t>(wheel_.size() - 1);
  for (std::uint32_t now = clock_tick; outstanding_ != 0; ++now) {
    // The clock's network adds to the tick that is being served.
    while (const std::uint32_t first = std::exchange(wheel_[now & wheel_mask], 0)) {
      const std::size_t reached = fire<Records>(first, now);
      if (event_count_ + reached >= events_.size()) grow_events();
      const std::uint32_t first_new = event_count_;
      react(reached, now);
      for (std::uint32_t index = first_new, end = event_count_; index != end; ++index) {
        Event& event = events_[index];
        event.next = std::exchange(wheel_[event.next & wheel_mask], index);
      }
      outstanding_ += event_count_ - first_new;
    }
  }
  event_count_ = 1;
}

/// Makes the edges of a list happen. Puts the pins that they reach into `reached_`, and returns their number.
template <bool Records>
std::size_t Simulator::fire(std::uint32_t first, std::uint32_t now) {
  Node* const nodes = nodes_.data();
  const Event* const events = events_.data();
  const Sink* const sinks = sinks_.data();
  Sink* reached = reached_.data();
  std::int64_t switching_aj = 0, internal_aj = 0, clock_aj = 0;
  std::uint32_t served = 0;
  for (std::uint32_t index = first; index != 0; index = events[index].next, ++served) {
    Node& node = nodes[events[index].node];
    const bool live = node.due == now;
    const std::int32_t all = -std::int32_t{live}, clock = all & -std::int32_t{node.is_clock};
    node.due &= ~all;
    node.value = node.value != live;
    if (Records && live) record(events[index].node, now);
    switching_aj += node.switching_aj & (all ^ clock);
    internal_aj += node.due_aj & (all ^ clock);
    clock_aj += std::int64_t{node.switching_aj & clock} + (node.due_aj & clock);

    const std::uint32_t count = (node.end_sink - node.first_sink) & all;
    std::memcpy(reached, sinks + node.first_sink, sinks_at_once * sizeof(Sink));
    if (count > sinks_at_once) std::copy_n(sinks + node.first_sink, count, reached);
    reached += count;
  }
  outstanding_ -= served;
  switching_aj_ += switching_aj;
  internal_aj_ += internal_aj;
  clock_aj_ += clock_aj;
  return reached - reached_.data();
}

/// Steps the gates of those pins. The new events are not linked yet: their `next` is their tick.
void Simulator::react(std::size_t reached, std::uint32_t now) {
  Node* const nodes = nodes_.data();
  const Step* const steps = steps_.data();
  const Cost* const costs = costs_.data();
  Event* event = events_.data() + event_count_;
  std::int64_t leakage = 0, inputs_aj = 0, clock_aj = 0;
  for (const Sink *pin = reached_.data(), *end = pin + reached; pin != end; ++pin) {
    const Sink sink = *pin;
    Node& node = nodes[sink.node];
    const Step& step = steps[node.row + sink.input];
    const Cost& cost = costs[node.first_cost + step.effect];
    node.row = step.next_row;
    leakage += step.leakage_change;
    inputs_aj += cost.input_aj;
    clock_aj += cost.input_aj & -static_cast<std::int32_t>(sink.on_clock);

    // A flip starts an edge, or cancels the one that is under way.
    const std::uint32_t flips = -std::uint32_t{step.flips};
    const std::uint32_t starts = flips & -static_cast<std::uint32_t>(node.due == 0);
    const std::uint32_t due = now + cost.delay;
    node.due = (node.due & ~flips) | (due & starts);
    node.due_aj ^= (node.due_aj ^ cost.output_aj) & static_cast<std::int32_t>(starts);
    *event = {sink.node, due};
    event += starts & 1;
  }
  event_count_ = static_cast<std::uint32_t>(event - events_.data());
  leakage_ += leakage;
  internal_aj_ += inputs_aj - clock_aj;
  clock_aj_ += clock_aj;
}

void Simulator::untimed_cycle() {
  if (std::exchange(started_, true)) mark(clock_node);
  mark_inputs();
  untimed_half();
  if (nodes_[clock_node].value) mark(clock_node);
  untimed_half();
}

Energy Simulator::cycle(bool timed) {
  if (timed) return timed_cycle();
  untimed_cycle();
  return {};
}

void Simulator::mark_inputs() {
  for (std::uint32_t node = first_input_; node < end_input_; ++node) {
    if ((driven_[node] != 0) != nodes_[node].value) mark(node);
  }
}

StoredBits Simulator::stored() const {
  StoredBits bits(netlist_.instances.size());
  for (const Keeper& keeper : keepers_) bits[keeper.instance] = holds_one(keeper);
  return bits;
}

// On the way, a clear that is yet to end or a gated clock that moves may undo a bit. The next round sets it again.
void Simulator::restore(const StoredBits& bits) {
  started_ = true;
  mark_inputs();
  for (unsigned round = 0, inverted = 1; inverted != 0; ++round) {
    if (round == most_passes) fail_to_settle();
    untimed_half();
    inverted = 0;
    for (const Keeper& keeper : keepers_) {
      if (holds_one(keeper) == bits[keeper.instance]) continue;
      invert(keeper);
      ++inverted;
    }
  }
}

void Simulator::invert(const Keeper& keeper) {
  std::uint32_t& row = nodes_[keeper.node].row;
  const auto output = [&] {
    return keeper.behaviour->output((row - keeper.first_row) / keeper.behaviour->input_count());
  };
  const std::uint32_t distance = keeper.first_row_of_one - keeper.first_row;
  const bool before = output();
  leakage_ -= leakages_[row];
  row = holds_one(keeper) ? row - distance : row + distance;
  leakage_ += leakages_[row];
  if (output() != before) mark(keeper.node);
}

void Simulator::untimed_half() {
  if (records_.empty()) {
    run_untimed<false>();
  } else {
    run_untimed<true>();
  }
}

// A flip toggles a node's mark, so a glitch has cancelled itself by the time that the node is served.
template <bool Records>
void Simulator::run_untimed() {
  Node* const nodes = nodes_.data();
  const Sink* const sinks = sinks_.data();
  const Step* const steps = steps_.data();
  std::uint64_t* const changing = changing_.data();
  const std::size_t words = changing_.size();
  std::int64_t leakage = leakage_;

  for (unsigned pass = 0, served = 1; served != 0; ++pass) {
    if (pass == most_passes) fail_to_settle();
    served = 0;
    for (std::size_t word = 0; word < words; ++word) {
      // A node is served once in a pass; what an open latch sends backwards waits for the next.
      for (std::uint64_t ahead = ~std::uint64_t{0}; (changing[word] & ahead) != 0; ++served) {
        const int bit = __builtin_ctzll(changing[word] & ahead);
        ahead = ~std::uint64_t{1} << bit;
        changing[word] ^= std::uint64_t{1} << bit;
        Node& source = nodes[word * 64 + bit];
        source.value = !source.value;
        if constexpr (Records) shift_record(word * 64 + bit);
        for (const Sink *sink = sinks + source.first_sink, *end = sinks + source.end_sink; sink != end; ++sink) {
          const std::uint32_t index = sink->node;
          const Step& step = steps[nodes[index].row + sink->input];
          nodes[index].row = step.next_row;
          leakage += step.leakage_change;
          changing[index / 64] ^= std::uint64_t{step.flips} << index % 64;
        }
      }
    }
  }
  leakage_ = leakage;
}

void Simulator::fail_to_settle() const {
  throw InputError("{}: the netlist oscillates, in a loop through latches that are open together", netlist_.name);
}

void Simulator::record(std::uint32_t node, std::uint32_t tick) {
  const double half_s = 0.5 / options_.clock_hz;
  const double now_s = recorded_s() + std::min((tick - clock_tick) * options_.tick_s, half_s);
  Record& each = records_[node];
  ++each.toggles;
  each.falls_less_rises_s += nodes_[node].value ? -now_s : now_s;
}

/// The record's time stands still in untimed cycles, but it must follow the net's level.
void Simulator::shift_record(std::size_t node) {
  records_[node].falls_less_rises_s += nodes_[node].value ? -recorded_s() : recorded_s();
}

double Simulator::recorded_s() const { return static_cast<double>(timed_halves_) / (2 * options_.clock_hz); }

NetActivity Simulator::activity(Net net) const {
  const Record& each = records_.at(node_of_[net]);
  return {each.toggles, each.falls_less_rises_s + (nodes_[node_of_[net]].value ? recorded_s() : 0)};
}

}  // namespace eccvp::gate
