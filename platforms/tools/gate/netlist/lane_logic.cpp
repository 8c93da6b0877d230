#include "eccvp/platforms/tools/gate/netlist/lane_logic.hpp"

#include <limits>
#include <utility>

namespace eccvp::gate {

LaneLogic::Signal LaneLogic::input() {
  nodes_.push_back({Kind::input, {}});
  return {2 * static_cast<std::uint32_t>(nodes_.size() - 1)};
}

LaneLogic::Signal LaneLogic::add(Kind kind, Signal a, Signal b, Signal c) {
  const Signal next{2 * static_cast<std::uint32_t>(nodes_.size())};
  const auto [entry, is_new] = known_.try_emplace({a.code, b.code, c.code, kind}, next);
  if (is_new) nodes_.push_back({kind, {a, b, c}});
  return entry->second;
}

LaneLogic::Signal LaneLogic::both(Signal a, Signal b) {
  if (a.code < b.code) std::swap(a, b);
  if (b == Signal::constant(false) || a == ~b) return Signal::constant(false);
  if (b == Signal::constant(true) || a == b) return a;
  return add(Kind::both, a, b);
}

LaneLogic::Signal LaneLogic::choose(Signal condition, Signal if_set, Signal if_clear) {
  if (if_set == if_clear) return if_set;
  if (if_set == Signal::constant(true)) return either(condition, if_clear);
  if (if_clear == Signal::constant(true)) return either(~condition, if_set);
  const Signal set = both(condition, if_set);
  return either(set, both(~condition, if_clear));
}

LaneLogic::Signal LaneLogic::delayed(Signal signal) { return signal.node() == 0 ? signal : add(Kind::delayed, signal); }

LaneLogic::Signal LaneLogic::held(Signal load, Signal data, Signal initial) {
  return add(Kind::held, load, data, initial);
}

// A slot is used again after its value's last reader, which keeps the values within a processor's cache.
void LaneLogic::compile(const std::vector<Signal>& outputs) {
  constexpr std::size_t unread = 0, for_ever = std::numeric_limits<std::size_t>::max();
  std::vector<std::size_t> last_reader(nodes_.size(), unread);
  for (const Signal output : outputs) last_reader[output.node()] = for_ever;
  slots_.resize(nodes_.size());
  std::uint32_t slot_count = 0;
  for (std::size_t index = nodes_.size(); index-- > 0;) {
    if (nodes_[index].kind == Kind::input) {
      last_reader[index] = for_ever;
      slots_[index] = slot_count++;
    } else if (last_reader[index] != unread) {
      for (const Signal operand : nodes_[index].operands) {
        if (last_reader[operand.node()] == unread) last_reader[operand.node()] = index;
      }
    }
  }

  std::vector<std::uint32_t> free_slots;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    Node node = nodes_[index];
    if (node.kind == Kind::input || last_reader[index] == unread) continue;
    for (Signal& operand : node.operands) {
      const std::uint32_t slot = slots_[operand.node()];
      if (last_reader[operand.node()] == index) {
        last_reader[operand.node()] = unread;
        free_slots.push_back(slot);
      }
      operand = Signal{2 * slot}.inverted_if(operand.is_inverted());
    }
    if (free_slots.empty()) free_slots.push_back(slot_count++);
    slots_[index] = free_slots.back();
    free_slots.pop_back();
    program_.push_back({node, slots_[index]});
  }
  values_.resize(slot_count);
  known_.clear();
}

void LaneLogic::run() {
  Lanes* const values = values_.data();
  for (const Instruction& instruction : program_) {
    const auto operand = [&](unsigned index) {
      const Signal signal = instruction.operands[index];
      return values[signal.node()].inverted_if(signal.is_inverted());
    };
    if (instruction.kind == Kind::both) {
      values[instruction.slot] = operand(0) & operand(1);
    } else if (instruction.kind == Kind::delayed) {
      values[instruction.slot] = operand(0).delayed();
    } else {
      values[instruction.slot] = Lanes::held(operand(0), operand(1), operand(2)[0]);
    }
  }
}

}  // namespace eccvp::gate
