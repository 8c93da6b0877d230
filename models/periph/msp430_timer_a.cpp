#include "eccvp/models/periph/msp430_timer_a.hpp"

#include <algorithm>

namespace eccvp {
namespace {

enum TimerAMode : std::uint8_t { mc_stop, mc_up, mc_continuous, mc_up_down };
enum TimerAClock : std::uint8_t { tassel_aclk = 1, tassel_smclk = 2 };
enum TimerABit : std::uint16_t { ifg = 0x001, taie = 0x002, taclr = 0x004, ccie = 0x010, cap = 0x100 };
enum TimerAVector : std::uint8_t { timera1_vector = 5, timera0_vector = 6 };

}  // namespace

Msp430TimerA::Msp430TimerA(const Chip& chip, const Msp430System& system)
    : Peripheral(chip),
      aclk_(system.aclk),
      controls_{&add("TACCTL0", 0x162, 2), &add("TACCTL1", 0x164, 2), &add("TACCTL2", 0x166, 2),
                &add("TACTL", 0x160, 2)},
      matches_{&add("TACCR0", 0x172, 2), &add("TACCR1", 0x174, 2), &add("TACCR2", 0x176, 2)},
      first_line_(line_clearing(timera0_vector, controls_[0]->value, ifg)),
      shared_line_(chip.board.interrupts, timera1_vector) {
  add("TAR", 0x170, 2, [this] { return count_.value; }, [this](std::uint16_t value) { count_.value = value; });
  const auto vector = [this] { return shared_request() == overflow ? 10 : 2 * shared_request(); };
  const auto clear = [this](std::uint16_t /*written*/ = 0) {
    if (const unsigned source = shared_request()) controls_[source]->value &= ~ifg;
  };
  add("TAIV", 0x12E, 2, vector, clear).after_read([this, clear](auto& access) { at(access.now, clear); });
}

void Msp430TimerA::reset() {
  count_ = {};
  cleared_at_ = now();
}

TickRate Msp430TimerA::rate() const {
  const std::uint32_t control = controls_[overflow]->value;
  const unsigned clock = control >> 8 & 0b11;
  if (mode() == mc_stop || count_.top == 0 || (clock != tassel_aclk && clock != tassel_smclk)) return {};
  return (clock == tassel_aclk ? aclk_ : Msp430System::smclk).divided(1U << (control >> 6 & 0b11), cleared_at_);
}

Ticks Msp430TimerA::ticks_until(unsigned source) const {
  if (source == overflow) return count_.until(0);
  return (controls_[source]->value & cap) != 0 ? never : count_.until(matches_[source]->value);
}

bool Msp430TimerA::enabled(unsigned source) const {
  return (controls_[source]->value & (source == overflow ? taie : ccie)) != 0;
}

bool Msp430TimerA::requests(unsigned source) const { return enabled(source) && (controls_[source]->value & ifg) != 0; }

unsigned Msp430TimerA::shared_request() const {
  for (unsigned source = 1; source <= overflow; ++source) {
    if (requests(source)) return source;
  }
  return 0;
}

void Msp430TimerA::elapse(Cycles until) {
  const Ticks ticks = rate().between(now(), until);
  if (ticks == 0) return;
  for (unsigned source = 0; source <= overflow; ++source) {
    if (ticks_until(source) <= ticks) controls_[source]->value |= ifg;
  }
  count_.advance(ticks);
}

Cycles Msp430TimerA::drive_interrupts() {
  if (std::uint32_t& control = controls_[overflow]->value; (control & taclr) != 0) {
    control &= ~taclr;
    reset();
  }
  if (mode() != mc_stop) {
    count_.top = mode() == mc_continuous ? Count::most : matches_[0]->value;
    count_.two_slopes = mode() == mc_up_down;
    if (count_.top != 0) count_.value = std::min(count_.value, count_.top);  // a shortened period ends at once
  }
  first_line_.set(requests(0));
  shared_line_.set(shared_request() != 0);
  Ticks next = never;
  for (unsigned source = 0; source <= overflow; ++source) {
    if (enabled(source) && !requests(source)) next = std::min(next, ticks_until(source));
  }
  return rate().after(now(), next);
}

}  // namespace eccvp
