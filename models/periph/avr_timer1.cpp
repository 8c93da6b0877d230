#include "eccvp/models/periph/avr_timer1.hpp"

#include <algorithm>

namespace eccvp {
namespace {

enum class Slope : std::uint8_t { plain, fast_pwm, dual };
enum TopRegister : std::uint8_t { top_icr1, top_ocr1a };

struct Waveform {
  Slope slope;
  std::uint32_t top;  ///< A `TopRegister`, or the value itself.
};

/// By WGM13:0. Mode 13 is reserved.
constexpr std::array<Waveform, 16> waveforms{{
    {Slope::plain, 0xFFFF},
    {Slope::dual, 0xFF},
    {Slope::dual, 0x1FF},
    {Slope::dual, 0x3FF},
    {Slope::plain, top_ocr1a},
    {Slope::fast_pwm, 0xFF},
    {Slope::fast_pwm, 0x1FF},
    {Slope::fast_pwm, 0x3FF},
    {Slope::dual, top_icr1},
    {Slope::dual, top_ocr1a},
    {Slope::dual, top_icr1},
    {Slope::dual, top_ocr1a},
    {Slope::plain, top_icr1},
    {Slope::plain, 0xFFFF},
    {Slope::fast_pwm, top_icr1},
    {Slope::fast_pwm, top_ocr1a},
}};

}  // namespace

AvrTimer1::AvrTimer1(const Chip& chip)
    : Peripheral(chip),
      control_a_(add("TCCR1A", 0x4F)),
      control_b_(add("TCCR1B", 0x4E)),
      enables_(add("TIMSK", 0x57)),
      extended_enables_(add("ETIMSK", 0x7D)),
      sources_{source(capture, 11, flags_, enables_, 5), source(compare_a, 12, flags_, enables_, 4),
               source(compare_b, 13, flags_, enables_, 3), source(overflow, 14, flags_, enables_, 2),
               source(compare_c, 24, extended_flags_, extended_enables_, 0)} {
  add("TIFR", 0x56, 1, [this] { return flags_; }, [this](std::uint8_t ones) { flags_ &= ~ones; });
  add("ETIFR", 0x7C, 1, [this] { return extended_flags_; }, [this](std::uint8_t ones) { extended_flags_ &= ~ones; });
  add("TCCR1C", 0x7A).ignores_writes();  // it only drives pins
  add_word("TCNT1", 0x4C, count_.value, true);
  add_word("ICR1", 0x46, matches_[capture], true);
  add_word("OCR1A", 0x4A, matches_[compare_a], false);
  add_word("OCR1B", 0x48, matches_[compare_b], false);
  add_word("OCR1C", 0x78, matches_[compare_c], false);
}

AvrTimer1::Source AvrTimer1::source(Event event, unsigned vector, std::uint32_t& flags, const Register& enables,
                                    unsigned position) {
  return {event, flags, enables, 1U << position, line_clearing(vector, flags, 1U << position)};
}

void AvrTimer1::add_word(const std::string& name, Address address, std::uint32_t& word, bool latched_reads) {
  Register& low = add(
      name + "L", address, 1, [&word] { return word & 0xFF; },
      [this, &word](std::uint8_t value) { word = latch_ << 8 | value; });
  if (latched_reads) low.after_read([this, &word](auto&) { latch_ = word >> 8; });
  add(
      name + "H", address + 1, 1, [this, &word, latched_reads] { return latched_reads ? latch_ : word >> 8; },
      [this](std::uint8_t value) { latch_ = value; });
}

void AvrTimer1::reset() {
  count_ = {};
  matches_ = {};
  latch_ = flags_ = extended_flags_ = 0;
}

unsigned AvrTimer1::mode() const { return (control_b_.value >> 1 & 0b1100) | (control_a_.value & 0b11); }

/// The prescaler runs from power-up, whatever the timer does. The last two choices count a pin.
TickRate AvrTimer1::rate() const {
  constexpr std::array<Cycles, 8> divisors{0, 1, 8, 64, 256, 1024, 0, 0};
  const Cycles divisor = divisors[control_b_.value & 0b111];
  return divisor == 0 ? TickRate{} : TickRate{1, divisor};
}

/// A match sets its flag one tick after the count has reached the value.
Ticks AvrTimer1::ticks_until(Event event) const {
  const Waveform& waveform = waveforms[mode()];
  if (event == capture && waveform.top != top_icr1) return never;
  if (event != overflow) return count_.until_past(matches_.at(event));
  if (waveform.slope == Slope::dual) return count_.until(0);
  return count_.until_past(waveform.slope == Slope::fast_pwm ? count_.top : Count::most);
}

void AvrTimer1::elapse(Cycles until) {
  const Ticks ticks = rate().between(now(), until);
  if (ticks == 0) return;
  for (Source& each : sources_) {
    if (ticks_until(each.event) <= ticks) each.flags |= each.mask;
  }
  count_.advance(ticks);
}

Cycles AvrTimer1::drive_interrupts() {
  const Waveform& waveform = waveforms[mode()];
  count_.top = waveform.top <= top_ocr1a ? matches_[waveform.top == top_icr1 ? capture : compare_a] : waveform.top;
  count_.two_slopes = waveform.slope == Slope::dual;

  Ticks next = never;
  for (Source& each : sources_) {
    const bool enabled = (each.enables.value & each.mask) != 0;
    const bool flagged = (each.flags & each.mask) != 0;
    each.line.set(enabled && flagged);
    if (enabled && !flagged) next = std::min(next, ticks_until(each.event));
  }
  return rate().after(now(), next);
}

}  // namespace eccvp
