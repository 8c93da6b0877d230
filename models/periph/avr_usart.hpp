#pragma once

#include "eccvp/models/periph/transmitter.hpp"

namespace eccvp {

/// The ATmega128's USART0, as an asynchronous transmitter. Its receiver hears nothing.
class AvrUsart final : public Peripheral {
 public:
  explicit AvrUsart(const Chip& chip);

 private:
  void reset() override;
  void elapse(Cycles until) override;
  Cycles drive_interrupts() override;
  Cycles frame_cycles() const;
  bool buffer_empty() const { return transmitter_.free_at() <= now(); }

  Transmitter transmitter_;
  std::uint32_t status_ = 0;  ///< UCSR0A, without UDRE.
  const Register& control_;
  const Register& format_;
  const Register& rate_low_;
  const Register& rate_high_;
  InterruptLine empty_line_;
  InterruptLine complete_line_;
};

}  // namespace eccvp
