#include "eccvp/models/periph/msp430_usart.hpp"

#include <algorithm>

namespace eccvp {
namespace {

enum U0ctl : std::uint8_t { swrst = 0, eight_bits = 4, spb = 5, pena = 7 };  // bit numbers
enum U0tctl : std::uint8_t { txept = 0x01, ssel = 0x30, ssel_aclk = 0x10 };
constexpr std::uint32_t utx0 = 0x80;  // in IE1, IFG1 and ME1
constexpr unsigned usart0tx_vector = 8;

}  // namespace

Msp430Usart::Msp430Usart(const Chip& chip, const Msp430System& system)
    : Peripheral(chip),
      system_(system),
      transmitter_(chip, "USART0"),
      control_(add("U0CTL", 0x70, 1, 1U << swrst)),
      transmit_control_(add("U0TCTL", 0x71)),
      modulation_(add("U0MCTL", 0x73)),
      rate_low_(add("U0BR0", 0x74)),
      rate_high_(add("U0BR1", 0x75)),
      line_(line_clearing(usart0tx_vector, system.flags.value, utx0)) {
  add("U0RCTL", 0x72);
  add("U0RXBUF", 0x76).ignores_writes();
  add("U0TXBUF", 0x77, 1, [] { return 0; }, [this](std::uint8_t character) { send(character); });
}

void Msp430Usart::send(std::uint8_t character) {
  const bool enabled = !bit(control_.value, swrst) && (system_.modules.value & utx0) != 0;
  transmitter_.send(character, enabled, now(), frame_cycles());
  system_.flags.value = (system_.flags.value & ~utx0) | (transmitter_.free_at() <= now() ? utx0 : 0);
}

/// Each bit takes the divisor's ticks, and one more where the modulation pattern has a one.
Cycles Msp430Usart::frame_cycles() const {
  unsigned bits = 9;
  for (const unsigned option : {eight_bits, spb, pena}) bits += bit(control_.value, option) ? 1 : 0;
  Ticks ticks = 0;
  for (unsigned i = 0; i < bits; ++i) {
    ticks += std::max(1U, rate_high_.value << 8 | rate_low_.value) + (modulation_.value >> i % 8 & 1);
  }
  return ((transmit_control_.value & ssel) == ssel_aclk ? system_.aclk : Msp430System::smclk).after(0, ticks);
}

void Msp430Usart::elapse(Cycles until) {
  if (now() < transmitter_.free_at() && transmitter_.free_at() <= until) system_.flags.value |= utx0;
}

Cycles Msp430Usart::drive_interrupts() {
  if (bit(control_.value, swrst)) system_.flags.value |= utx0;
  transmit_control_.value = (transmit_control_.value & ~txept) | (transmitter_.idle_at() <= now() ? txept : 0);
  const bool enabled = (system_.enables.value & utx0) != 0 && !bit(control_.value, swrst);
  line_.set(enabled && (system_.flags.value & utx0) != 0);
  return enabled && now() < transmitter_.free_at() ? transmitter_.free_at() : never;
}

}  // namespace eccvp
