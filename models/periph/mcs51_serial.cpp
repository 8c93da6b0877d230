#include "eccvp/models/periph/mcs51_serial.hpp"

namespace eccvp {
namespace {

enum Scon : std::uint8_t { ri = 0x01, ti = 0x02 };
enum SerialMode : std::uint8_t { shift_register, ten_bits, eleven_bits_fixed_rate, eleven_bits };
constexpr Address pcon = 0x87;
constexpr unsigned smod = 7;
constexpr unsigned serial_line = 4;

}  // namespace

Mcs51Serial::Mcs51Serial(const Chip& chip, const Mcs51Timers& timers)
    : Peripheral(chip), timers_(timers), control_(add("SCON", 0x98)), line_(chip.board.interrupts, serial_line) {
  add("SBUF", 0x99, 1, [] { return 0; }, [this](std::uint8_t character) { send(character); });
}

void Mcs51Serial::send(std::uint8_t character) {
  board().print(static_cast<char>(character));
  if (done_at_ != never) warn("SBUF is written before TI; the part would garble a character");
  done_at_ = now() + frame_cycles();
}

Cycles Mcs51Serial::frame_cycles() const {
  const unsigned mode = control_.value >> 6;
  if (mode == shift_register) return Cycles{8} * 12;
  const Cycles period = mode == eleven_bits_fixed_rate ? 2 : timers_.baud_period();
  if (period == never) {
    warn("timer 1 gives the serial port no clock; the part would send nothing");
    return 1;
  }
  return period * (bit(board().core_register(pcon), smod) ? 16 : 32) * (mode == ten_bits ? 10 : 11);
}

void Mcs51Serial::elapse(Cycles until) {
  if (done_at_ > until) return;
  control_.value |= ti;
  done_at_ = never;
}

Cycles Mcs51Serial::drive_interrupts() {
  line_.set((control_.value & (ri | ti)) != 0);
  return done_at_;
}

}  // namespace eccvp
