#include "eccvp/models/periph/avr_usart.hpp"

#include <algorithm>

namespace eccvp {
namespace {

enum Ucsr0a : std::uint8_t { mpcm = 0x01, u2x = 0x02, udre = 0x20, txc = 0x40 };
enum Ucsr0b : std::uint8_t { ucsz2 = 0x04, txen = 0x08, udrie = 0x20, txcie = 0x40 };
enum Ucsr0c : std::uint8_t { ucsz = 0x06, usbs = 0x08, upm1 = 0x20 };
enum AvrUsartVector : std::uint8_t { usart0_udre = 19, usart0_tx = 20 };

}  // namespace

AvrUsart::AvrUsart(const Chip& chip)
    : Peripheral(chip),
      transmitter_(chip, "USART0"),
      control_(add("UCSR0B", 0x2A)),
      format_(add("UCSR0C", 0x95, 1, ucsz)),
      rate_low_(add("UBRR0L", 0x29)),
      rate_high_(add("UBRR0H", 0x90)),
      empty_line_(chip.board.interrupts, usart0_udre),
      complete_line_(line_clearing(usart0_tx, status_, txc)) {
  add(
      "UCSR0A", 0x2B, 1, [this] { return status_ | (buffer_empty() ? udre : 0); },
      [this](std::uint8_t value) { status_ = (status_ & txc & ~value) | (value & (u2x | mpcm)); });
  add(
      "UDR0", 0x2C, 1, [] { return 0; },
      [this](std::uint8_t value) { transmitter_.send(value, (control_.value & txen) != 0, now(), frame_cycles()); });
}

void AvrUsart::reset() {
  transmitter_.reset();
  status_ = 0;
}

Cycles AvrUsart::frame_cycles() const {
  const unsigned data_bits = (control_.value & ucsz2) != 0 ? 9 : 5 + (format_.value & ucsz) / 2;
  const unsigned bits = 2 + data_bits + ((format_.value & upm1) != 0 ? 1 : 0) + ((format_.value & usbs) != 0 ? 1 : 0);
  const Cycles divisor = ((rate_high_.value & 0x0F) << 8 | rate_low_.value) + 1;
  return bits * divisor * ((status_ & u2x) != 0 ? 8 : 16);
}

void AvrUsart::elapse(Cycles until) {
  if (now() < transmitter_.idle_at() && transmitter_.idle_at() <= until) status_ |= txc;
}

Cycles AvrUsart::drive_interrupts() {
  const bool on_empty = (control_.value & udrie) != 0;
  const bool on_complete = (control_.value & txcie) != 0;
  empty_line_.set(on_empty && buffer_empty());
  complete_line_.set(on_complete && (status_ & txc) != 0);
  return std::min(on_empty && !buffer_empty() ? transmitter_.free_at() : never,
                  on_complete && now() < transmitter_.idle_at() ? transmitter_.idle_at() : never);
}

}  // namespace eccvp
