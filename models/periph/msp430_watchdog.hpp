#pragma once

#include "eccvp/models/periph/msp430_system.hpp"

namespace eccvp {

/// The MSP430F1611's watchdog, which resets the part or serves as an interval timer.
class Msp430Watchdog final : public Peripheral {
 public:
  Msp430Watchdog(const Chip& chip, const Msp430System& system, bool runs_from_reset);

 private:
  void reset() override;
  void elapse(Cycles until) override;
  Cycles drive_interrupts() override;
  void control(std::uint16_t value);
  void bite();
  TickRate rate() const;
  Cycles expiry() const;

  Msp430System system_;
  bool runs_from_reset_;
  std::uint32_t control_ = 0;
  Ticks count_ = 0;
  bool wrong_password_ = false;
  InterruptLine line_;
  Alarm bite_;
};

}  // namespace eccvp
