#include "eccvp/platforms/tools/gate/netlist/batch_simulator.hpp"

#include <algorithm>
#include <utility>

namespace eccvp::gate {
namespace {

/// A batch takes a `Simulator` as long as about a hundred passes take here. So where guessing fails, little is lost.
constexpr std::uint64_t passes_for_a_batch = 16;
constexpr std::uint64_t passes_to_learn_a_flip_flop = 8;

}  // namespace

BatchSimulator::BatchSimulator(const Netlist& netlist, CycleLogic logic, const std::vector<std::size_t>& port_words)
    : instance_count_(netlist.instances.size()),
      cycle_(std::move(logic)),
      guessers_(cycle_.flip_flops.size()),
      allowed_passes_(passes_to_learn_a_flip_flop * guessers_.size()) {
  for (std::size_t port = 0; port < netlist.ports.size(); ++port) {
    for (std::size_t bit = 0; bit < cycle_.ports[port].size(); ++bit) {
      (netlist.ports[port].is_input ? inputs_ : outputs_)
          .push_back({cycle_.ports[port][bit], 64 * port_words[port] + bit});
    }
  }
}

bool BatchSimulator::confirms(Snapshots& snapshots, const StoredBits& start) {
  allowed_passes_ += passes_for_a_batch;
  if (passes_ >= allowed_passes_) return false;

  LaneLogic& logic = cycle_.logic;
  for (const PortBit& input : inputs_) logic.set(input.signal, snapshots.column(input.column));
  for (const CycleLogic::Bit& latch : cycle_.latches) logic.set(latch.given, Lanes::all(start[latch.instance]));
  for (std::size_t index = 0; index < guessers_.size(); ++index) {
    const CycleLogic::Bit& flip_flop = cycle_.flip_flops[index];
    logic.set(flip_flop.given, guessers_[index].guess(snapshots, start[flip_flop.instance]));
  }
  const Lanes cycles = Lanes::up_to(snapshots.last()) ^ Lanes::up_to(0);
  if (!solve(snapshots, cycles)) return false;

  Lanes differences;
  for (const PortBit& output : outputs_) {
    differences = differences | (logic[output.signal] ^ snapshots.column(output.column));
  }
  return !(differences & cycles).any();
}

// Each pass puts at least one more edge of the clock right.
bool BatchSimulator::solve(Snapshots& snapshots, const Lanes& cycles) {
  LaneLogic& logic = cycle_.logic;
  for (;;) {
    logic.run();
    ++passes_;
    Lanes wrong;
    for (const CycleLogic::Bit& each : cycle_.flip_flops) wrong = wrong | (logic[each.stored] ^ logic[each.given]);
    const unsigned lane = (wrong & cycles).first();
    const Lanes forced = logic[cycle_.forced] & cycles;
    if (forced.any() && forced.first() <= lane) return false;
    if (lane == Lanes::count) return true;

    Evidence evidence(snapshots, lane);
    for (std::size_t index = 0; index < guessers_.size(); ++index) {
      const CycleLogic::Bit& flip_flop = cycle_.flip_flops[index];
      const Lanes stored = logic[flip_flop.stored];
      if (stored[lane] != logic[flip_flop.given][lane]) {
        logic.set(flip_flop.given, guessers_[index].learn(evidence, stored));
      } else if (guessers_[index].is_lost()) {
        logic.set(flip_flop.given, stored);
      }
    }
  }
}

StoredBits BatchSimulator::stored(unsigned lane) const {
  StoredBits bits(instance_count_);
  for (const auto* kind : {&cycle_.flip_flops, &cycle_.latches}) {
    for (const CycleLogic::Bit& each : *kind) bits[each.instance] = cycle_.logic[each.stored][lane];
  }
  return bits;
}

}  // namespace eccvp::gate
