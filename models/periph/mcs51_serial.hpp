#pragma once

#include "eccvp/models/periph/mcs51_timers.hpp"

namespace eccvp {

/// The 8051's serial port, as a transmitter. It has no buffer, and its receiver hears nothing.
class Mcs51Serial final : public Peripheral {
 public:
  Mcs51Serial(const Chip& chip, const Mcs51Timers& timers);

 private:
  void reset() override { done_at_ = never; }
  void elapse(Cycles until) override;
  Cycles drive_interrupts() override;
  void send(std::uint8_t character);
  Cycles frame_cycles() const;

  const Mcs51Timers& timers_;
  Register& control_;
  InterruptLine line_;
  Cycles done_at_ = never;
};

}  // namespace eccvp
