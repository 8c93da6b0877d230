#pragma once

#include <vector>

#include "eccvp/platforms/tools/gate/liberty/cell.hpp"

namespace eccvp::gate {

/// One output of a cell as a state machine: what an edge on each input does in each state, and which of the library's
/// tables then apply. A state holds the cell's variables, a bit each. The first output also bears what belongs to the
/// cell as a whole: the energy of its inputs, and its leakage.
class Behaviour {
 public:
  /// What many steps have in common, so that an instance needs a delay and an energy for a few of these alone.
  struct Effect {
    unsigned input = 0;
    bool input_rises = false;
    bool flips = false;  ///< the output
    bool output_rises = false;
    const DelayArc* arc = nullptr;  ///< null if it does not flip, or the library has no such arc
    std::vector<const LookupTable*> input_energy_j, output_energy_j;
  };

  struct Step {
    unsigned next_state;
    unsigned effect;
  };

  Behaviour(const Cell& cell, unsigned output);

  unsigned input_count() const { return static_cast<unsigned>(cell_.inputs.size()); }
  unsigned state_count() const { return 1U << (input_count() + (cell_.storage ? 1 : 0)); }
  const TruthTable& function() const { return pin_.function; }
  bool output(unsigned state) const { return pin_.function[state]; }
  double leakage_w(unsigned state) const;
  /// The state at power-up, with these inputs: the output by which storage is read is then 0.
  unsigned initial(unsigned inputs) const;
  /// The state once an open latch, a clear or a preset has acted.
  unsigned settled(unsigned state) const;

  /// At `state * input_count() + input`.
  const std::vector<Step>& steps() const { return steps_; }
  const std::vector<Effect>& effects() const { return effects_; }

 private:
  unsigned with_stored(unsigned state, bool bit) const;
  unsigned after_edge(unsigned state, unsigned input) const;
  Effect effect_of(unsigned state, unsigned input, unsigned next_state) const;

  const Cell& cell_;
  const OutputPin& pin_;
  bool is_first_;
  std::vector<Step> steps_;
  std::vector<Effect> effects_;
};

}  // namespace eccvp::gate
