#include "eccvp/models/cpu/msp430/core.hpp"
#include "eccvp/models/cpu/msp430/isa/arithmetic.hpp"
#include "eccvp/models/cpu/msp430/isa/control.hpp"
#include "eccvp/models/cpu/msp430/isa/extension.hpp"
#include "eccvp/models/cpu/msp430/machine.hpp"

namespace eccvp::msp430 {
namespace {

struct Isa {
  using Core = msp430::Core;
  template <class Base>
  using Machine = msp430::Machine<Base>;

  using Instructions = Join<Extension, Control, Arithmetic>;

  using Fusions = List<>;

  static constexpr std::array<FlagSet, 3> flag_sets{0, flags(C), engine::all_flags};
};

}  // namespace

const engine::InstructionSet& instruction_set() {
  static const engine::InstructionSet set = engine::compile<Isa>();
  return set;
}

}  // namespace eccvp::msp430
