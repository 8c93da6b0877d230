#include "eccvp/models/periph/msp430_watchdog.hpp"

#include <array>

namespace eccvp {
namespace {

enum Wdtctl : std::uint8_t { wdtis = 0x03, wdtssel = 0x04, wdtcntcl = 0x08, wdttmsel = 0x10, wdthold = 0x80 };
constexpr std::uint32_t wdt_read_key = 0x6900;
constexpr std::uint32_t wdt_write_key = 0x5A00;
constexpr std::uint32_t wdt = 0x01;  // in IE1 and IFG1
constexpr unsigned wdt_vector = 10;

}  // namespace

Msp430Watchdog::Msp430Watchdog(const Chip& chip, const Msp430System& system, bool runs_from_reset)
    : Peripheral(chip),
      system_(system),
      runs_from_reset_(runs_from_reset),
      line_(line_clearing(wdt_vector, system.flags.value, wdt)),
      bite_(chip.board.timeline, [this](Cycles) { bite(); }) {
  add("WDTCTL", 0x120, 2, [this] { return wdt_read_key | control_; }, [this](std::uint16_t value) { control(value); });
}

void Msp430Watchdog::reset() {
  control_ = runs_from_reset_ ? 0 : wdthold;
  count_ = 0;
  wrong_password_ = false;
  bite_.set(expiry());
}

void Msp430Watchdog::control(std::uint16_t value) {
  wrong_password_ = wrong_password_ || (value & 0xFF00) != wdt_write_key;
  control_ = value & 0xFF & ~wdtcntcl;
  if ((value & wdtcntcl) != 0) count_ = 0;
  bite_.set(wrong_password_ ? now() : (control_ & wdttmsel) == 0 ? expiry() : never);
}

void Msp430Watchdog::bite() {
  warn(wrong_password_ ? "WDTCTL was written without its password, which reset the part"
                       : "the watchdog expired, which reset the part");
  board().reset_processor();
  system_.flags.value |= wdt;
}

TickRate Msp430Watchdog::rate() const {
  if ((control_ & wdthold) != 0) return {};
  return (control_ & wdtssel) != 0 ? system_.aclk : Msp430System::smclk;
}

Cycles Msp430Watchdog::expiry() const {
  constexpr std::array<Ticks, 4> intervals{32768, 8192, 512, 64};
  const Ticks interval = intervals[control_ & wdtis];
  return rate().after(now(), interval - count_ % interval);
}

void Msp430Watchdog::elapse(Cycles until) {
  if (expiry() <= until) system_.flags.value |= wdt;
  count_ += rate().between(now(), until);
}

Cycles Msp430Watchdog::drive_interrupts() {
  const bool enabled = (control_ & wdttmsel) != 0 && (system_.enables.value & wdt) != 0;
  const bool flagged = (system_.flags.value & wdt) != 0;
  line_.set(enabled && flagged);
  return enabled && !flagged ? expiry() : never;
}

}  // namespace eccvp
