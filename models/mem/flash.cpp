#include "eccvp/models/mem/flash.hpp"

#include <utility>

namespace eccvp {

Flash::Flash(const sc_core::sc_module_name& name, Board& board, const Settings& settings)
    : Memory(name, board, {Kind::rom, settings.number("size"), static_cast<unsigned>(settings.number("width"))}),
      line_bytes_(settings.number("line")),
      wait_states_(settings.number("wait_states")),
      line_fills_(counter("line_fills")) {}

Cycles Flash::charge(AccessKind kind, std::uint64_t offset, std::uint64_t bytes) {
  Cycles stall = Memory::charge(kind, offset, bytes);
  for (std::uint64_t line = offset / line_bytes_; line <= (offset + bytes - 1) / line_bytes_; ++line) {
    if (std::exchange(buffered_line_, line) == line) continue;
    line_fills_.add();
    stall += wait_states_;
  }
  return stall;
}

ComponentType flash_type() {
  return {"flash",
          "Program flash with a line buffer",
          Role::program_memory,
          {
              Memory::size_parameter(),
              Memory::width_parameter(),
              Parameter::one_of("line", "Bytes in its line buffer", 16, {2, 4, 8, 16, 32, 64, 128}),
              Parameter::number("wait_states", "Cycles for which filling the line freezes the processor", 1, 0, 255),
          },
          factory_of<Flash>()};
}

}  // namespace eccvp
