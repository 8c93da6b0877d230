#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "eccvp/platforms/tools/gate/netlist/lanes.hpp"

namespace eccvp::gate {

/// An and-inverter graph over `Lanes`, with two more operations that look at earlier cycles. Build it, `compile()` it,
/// and then `set()` its inputs and `run()` it for each batch.
///
/// Constants are folded and equal nodes shared as it is built, so buffers and inverters cost nothing.
class LaneLogic {
 public:
  /// A node, or its inverse.
  struct Signal {
    std::uint32_t code = 0;

    static constexpr Signal constant(bool value) { return {std::uint32_t{value}}; }
    std::uint32_t node() const { return code / 2; }
    bool is_inverted() const { return code % 2 != 0; }
    Signal inverted_if(bool inverts) const { return {code ^ std::uint32_t{inverts}}; }
    Signal operator~() const { return inverted_if(true); }
    bool operator==(Signal other) const { return code == other.code; }
  };

  Signal input();
  Signal both(Signal a, Signal b);
  Signal either(Signal a, Signal b) { return ~both(~a, ~b); }
  Signal choose(Signal condition, Signal if_set, Signal if_clear);
  /// Lane 0 of it means nothing.
  Signal delayed(Signal signal);
  /// As `Lanes::held()`, with lane 0 of `initial`.
  Signal held(Signal load, Signal data, Signal initial);

  /// Only these and the inputs can be read afterwards.
  void compile(const std::vector<Signal>& outputs);

  void set(Signal input, const Lanes& lanes) { values_[slots_[input.node()]] = lanes; }
  void run();
  Lanes operator[](Signal signal) const { return values_[slots_[signal.node()]].inverted_if(signal.is_inverted()); }

 private:
  enum class Kind : std::uint8_t { input, both, delayed, held };

  struct Node {
    Kind kind;
    std::array<Signal, 3> operands;
  };

  /// A node whose operands name slots.
  struct Instruction : Node {
    std::uint32_t slot;
  };

  Signal add(Kind kind, Signal a, Signal b = Signal::constant(false), Signal c = Signal::constant(false));

  std::vector<Node> nodes_{{Kind::input, {}}};  // the first is the constant 0
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, Kind>, Signal> known_;
  std::vector<std::uint32_t> slots_;  // of each node
  std::vector<Instruction> program_;
  std::vector<Lanes> values_;  // in each slot
};

}  // namespace eccvp::gate
