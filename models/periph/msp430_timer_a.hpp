#pragma once

#include <array>

#include "eccvp/models/periph/msp430_system.hpp"

namespace eccvp {

/// The MSP430F1611's Timer_A3 in its three counting modes, with compare interrupts. It has no pins, so no captures.
class Msp430TimerA final : public Peripheral {
 public:
  Msp430TimerA(const Chip& chip, const Msp430System& system);

 private:
  /// The three compare channels, then the overflow: the order of their priority.
  static constexpr unsigned overflow = 3;

  void reset() override;
  void elapse(Cycles until) override;
  Cycles drive_interrupts() override;

  unsigned mode() const { return controls_[overflow]->value >> 4 & 0b11; }
  TickRate rate() const;
  Ticks ticks_until(unsigned source) const;
  bool enabled(unsigned source) const;
  bool requests(unsigned source) const;
  /// The source that TAIV shows, or 0.
  unsigned shared_request() const;

  TickRate aclk_;
  Count count_;
  Cycles cleared_at_ = 0;  ///< When the input divider last started over.
  std::array<Register*, 4> controls_;
  std::array<const Register*, 3> matches_;
  InterruptLine first_line_;
  InterruptLine shared_line_;
};

}  // namespace eccvp
