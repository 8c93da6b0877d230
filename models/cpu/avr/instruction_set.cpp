#include "eccvp/models/cpu/avr/isa/extensions.hpp"
#include "eccvp/models/cpu/avr/isa/table.hpp"

namespace eccvp::avr {
namespace {

struct Isa : StockIsa {
  using Instructions = Join<List<Mulacc, MulaccExtendedCarry>, StockIsa::Instructions>;
  using Fusions = Join<
      List<List<Mulacc, Mulacc, Mulacc, Mulacc>, List<Mulacc, Mulacc>, List<MulaccExtendedCarry, MulaccExtendedCarry>>,
      StockIsa::Fusions>;
};

}  // namespace

const engine::InstructionSet& instruction_set() {
  static const engine::InstructionSet set = engine::compile<Isa>();
  return set;
}

}  // namespace eccvp::avr
