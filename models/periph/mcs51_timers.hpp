#pragma once

#include <array>

#include "eccvp/models/periph/count.hpp"
#include "eccvp/models/periph/peripheral.hpp"

namespace eccvp {

/// The 8051's timers 0 and 1 in their four modes, and the rest of TCON. Pins stay high: a gate is open, and there are
/// no events to count.
class Mcs51Timers final : public Peripheral {
 public:
  /// With `has_ckcon`, as on the CC1010, that register can make a timer count every 4 clocks rather than every 12.
  Mcs51Timers(const Chip& chip, bool has_ckcon);

  /// The cycles from one overflow of timer 1 to the next; `never` while it stands still.
  Cycles baud_period() const;

 private:
  /// Bytes that count as one number, as the modes group them.
  struct Stage {
    std::uint32_t* low = nullptr;
    std::uint32_t* high = nullptr;  ///< Null for a single byte.
    unsigned low_width = 8;
    std::uint32_t reload = 0;
    std::uint32_t flag = 0;  ///< What an overflow sets in TCON.
    TickRate rate;

    std::uint32_t modulus() const { return 1U << (low_width + (high != nullptr ? 8 : 0)); }
    std::uint32_t value() const;
    void set(std::uint32_t value) const;
  };

  void reset() override {}
  void elapse(Cycles until) override;
  Cycles drive_interrupts() override;
  void arrange_stages();
  TickRate rate_of(unsigned timer, bool runs) const;

  bool has_ckcon_;
  Register& control_;
  const Register& modes_;
  std::array<Register*, 2> low_;
  std::array<Register*, 2> high_;
  std::array<InterruptLine, 4> lines_;
  std::array<Stage, 3> stages_;  ///< Timers 0 and 1, then the TH0 of mode 3.
};

}  // namespace eccvp
