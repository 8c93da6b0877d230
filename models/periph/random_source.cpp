#include "eccvp/models/periph/random_source.hpp"

namespace eccvp {

RandomSource::RandomSource(const sc_core::sc_module_name& name, Board& board, const Settings& settings)
    : Device(name, board) {
  std::seed_seq seed{board.settings.seed & low_bits(32), board.settings.seed >> 32};
  generator_.seed(seed);
  Register& data = registers().add("DATA", 0, settings.number("width") / 8, generator_());
  data.after_read([this, &data](auto&) { data.value = generator_(); }).ignores_writes();
}

ComponentType random_source_type() {
  return {"random",
          "Seeded random numbers, in place of a hardware generator",
          Role::device,
          {Parameter::one_of("width", "Bits in its data register", 32, {8, 16, 32})},
          factory_of<RandomSource>()};
}

}  // namespace eccvp
