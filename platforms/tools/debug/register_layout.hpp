#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "eccvp/models/cpu/engine/processor.hpp"

namespace eccvp {

/// A processor's registers, with its PC among them, as its debuggers number them.
class RegisterLayout {
 public:
  explicit RegisterLayout(Processor& processor);

  std::size_t size() const { return registers_.size(); }
  unsigned bytes(std::size_t number) const { return registers_.at(number).bytes; }
  std::vector<std::uint8_t> read(std::size_t number) const;
  void write(std::size_t number, const std::uint8_t* data) const;

  /// GDB's target description; empty where debuggers know the layout by heart.
  const std::string& description() const { return description_; }

 private:
  Processor& processor_;
  std::vector<RegisterInfo> registers_;
  std::size_t pc_number_;
  std::string description_;
};

}  // namespace eccvp
