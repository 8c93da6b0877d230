#pragma once

#include <array>

#include "eccvp/models/periph/count.hpp"
#include "eccvp/models/periph/peripheral.hpp"

namespace eccvp {

/// The ATmega128's Timer/Counter1 in all its counting modes, with its five interrupts. It has no pins.
class AvrTimer1 final : public Peripheral {
 public:
  explicit AvrTimer1(const Chip& chip);

 private:
  enum Event : std::uint8_t { capture, compare_a, compare_b, compare_c, overflow };

  /// Where an event's flag and enable bits are.
  struct Source {
    Event event;
    std::uint32_t& flags;
    const Register& enables;
    std::uint32_t mask;
    InterruptLine line;
  };

  void reset() override;
  void elapse(Cycles until) override;
  Cycles drive_interrupts() override;

  void add_word(const std::string& name, Address address, std::uint32_t& word, bool latched_reads);
  Source source(Event event, unsigned vector, std::uint32_t& flags, const Register& enables, unsigned position);
  unsigned mode() const;
  TickRate rate() const;
  Ticks ticks_until(Event event) const;

  Count count_;
  std::array<std::uint32_t, 4> matches_{};  ///< ICR1 and OCR1A to OCR1C, by event.
  std::uint32_t latch_ = 0;                 ///< The high byte of whichever word is being accessed.
  std::uint32_t flags_ = 0;
  std::uint32_t extended_flags_ = 0;
  const Register& control_a_;
  const Register& control_b_;
  const Register& enables_;
  const Register& extended_enables_;
  std::array<Source, 5> sources_;
};

}  // namespace eccvp
