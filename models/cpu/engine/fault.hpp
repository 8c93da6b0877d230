#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace eccvp::engine {

/// Abandons the current instruction where it stands. An exception, so that the fast path checks for nothing.
class Fault : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    fetch,        ///< Nothing to execute at the PC.
    illegal,      ///< No such instruction.
    access,       ///< A load or store failed.
    instruction,  ///< Raised by the instruction's own semantics.
  };

  Fault(Kind fault_kind, const std::string& cause) : std::runtime_error(cause), kind(fault_kind) {}

  Kind kind;
};

}  // namespace eccvp::engine
