#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "eccvp/models/common/board.hpp"
#include "eccvp/models/common/register_bank.hpp"

namespace eccvp {

/// What the peripherals of one part share. Their registers' offsets in `bank` are the data sheet's addresses.
struct Chip {
  std::string name;
  Board& board;
  RegisterBank& bank;
};

/// A timer or serial port that does nothing from cycle to cycle. It works out what has happened when firmware looks,
/// or when an interrupt of its own is due, so that it is exact at any quantum and costs no host time in between.
class Peripheral {
 public:
  Peripheral(const Peripheral&) = delete;
  Peripheral& operator=(const Peripheral&) = delete;
  virtual ~Peripheral() = default;

  /// Brings it up to `now`, and applies `change` there.
  template <class Change>
  void at(Cycles now, Change change) {
    if (now > now_) {
      elapse(now);
      now_ = now;
    }
    change();
    alarm_.set(drive_interrupts());
  }

  void catch_up(Cycles now) {
    at(now, [] {});
  }

 protected:
  using Getter = std::function<std::uint32_t()>;
  using Setter = std::function<void(std::uint32_t)>;

  explicit Peripheral(const Chip& chip);

  /// Puts its state as after reset. The plain values of its registers already are.
  virtual void reset() = 0;
  /// Lets the time from `now()` to `until` pass, in which firmware has changed nothing.
  virtual void elapse(Cycles until) = 0;
  /// Sets its interrupt lines. Returns the next cycle at which one will rise, or `never`.
  virtual Cycles drive_interrupts() = 0;

  /// A register whose handlers find the peripheral up to date. Without them, it holds what was written.
  Register& add(std::string name, Address address, unsigned bytes = 1, std::uint32_t reset_value = 0);
  Register& add(std::string name, Address address, unsigned bytes, Getter get, Setter set);

  /// A line whose handler's entry clears the bits `mask` of `flags`.
  InterruptLine line_clearing(unsigned number, std::uint32_t& flags, std::uint32_t mask);

  Cycles now() const { return now_; }
  Board& board() const { return chip_.board; }
  void warn(const std::string& message) const { chip_.board.warn(chip_.name, message); }

 private:
  Chip chip_;
  Alarm alarm_;
  Cycles now_ = 0;
};

}  // namespace eccvp
