#pragma once

#include <cstdint>
#include <string>

#include "eccvp/models/periph/peripheral.hpp"

namespace eccvp {

/// The sending half of a serial port: a buffer of one character in front of a shift register.
///
/// A character reaches the console when it is written, so that none is lost if the run ends. So does one that the
/// part would drop, with a warning.
class Transmitter {
 public:
  Transmitter(const Chip& chip, const std::string& port) : board_(chip.board), name_(chip.name + "." + port) {}

  void send(std::uint8_t character, bool enabled, Cycles now, Cycles frame);
  void reset() { free_at_ = idle_at_ = 0; }

  /// When the buffer takes another character, and when the last one has left.
  Cycles free_at() const { return free_at_; }
  Cycles idle_at() const { return idle_at_; }

 private:
  Board& board_;
  std::string name_;
  Cycles free_at_ = 0;
  Cycles idle_at_ = 0;
};

}  // namespace eccvp
