#pragma once

#include "eccvp/models/periph/msp430_system.hpp"
#include "eccvp/models/periph/transmitter.hpp"

namespace eccvp {

/// The MSP430F1611's USART0, as a UART that transmits. Its receiver hears nothing.
class Msp430Usart final : public Peripheral {
 public:
  Msp430Usart(const Chip& chip, const Msp430System& system);

 private:
  void reset() override { transmitter_.reset(); }
  void elapse(Cycles until) override;
  Cycles drive_interrupts() override;
  void send(std::uint8_t character);
  Cycles frame_cycles() const;

  Msp430System system_;
  Transmitter transmitter_;
  const Register& control_;
  Register& transmit_control_;
  const Register& modulation_;
  const Register& rate_low_;
  const Register& rate_high_;
  InterruptLine line_;
};

}  // namespace eccvp
