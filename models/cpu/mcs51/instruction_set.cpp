#include "eccvp/models/cpu/mcs51/core.hpp"
#include "eccvp/models/cpu/mcs51/isa/arithmetic.hpp"
#include "eccvp/models/cpu/mcs51/isa/boolean.hpp"
#include "eccvp/models/cpu/mcs51/isa/control.hpp"
#include "eccvp/models/cpu/mcs51/isa/transfer.hpp"
#include "eccvp/models/cpu/mcs51/machine.hpp"

namespace eccvp::mcs51 {
namespace {

struct Isa {
  using Core = mcs51::Core;
  template <class Base>
  using Machine = mcs51::Machine<Base>;

  /// MULACC comes before the XCHD that it replaces.
  using Instructions = Join<Arithmetic, Transfers, Boolean, Control>;

  using Fusions = List<>;

  /// The registers are memory, so nearly every instruction may end its block, and hardly a flag is ever dead.
  static constexpr std::array<engine::FlagSet, 1> flag_sets{engine::all_flags};
};

}  // namespace

const engine::InstructionSet& instruction_set() {
  static const engine::InstructionSet set = engine::compile<Isa>();
  return set;
}

}  // namespace eccvp::mcs51
