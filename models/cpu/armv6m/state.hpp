#pragma once

#include <array>
#include <cstdint>

#include "eccvp/models/common/architecture.hpp"

namespace eccvp::armv6m {

/// Code, data and devices share one bus.
enum SpaceId : std::uint8_t { memory_space };

/// Bits 28 to 31 of the xPSR.
enum Flag : std::uint8_t { V, C, Z, N };

enum RegisterNumber : std::uint8_t { sp_register = 13, lr_register, pc_register };

/// How MRS and MSR name their register. Those below 8 are views of the xPSR.
enum SpecialRegister : std::uint8_t { xpsr_view = 3, msp = 8, psp = 9, primask = 16, control = 20 };

/// The bits of the extension's mode register, which are also the mode in which code is decoded.
enum ModeBit : std::uint8_t { mulacc_mode = 1 };

inline constexpr Address mode_register = 0xE000EF80;

struct State {
  std::array<std::uint32_t, 16> r{};  ///< r13 is the stack pointer in use. The engine keeps the PC.
  std::array<bool, 4> flags{};
  std::uint32_t other_sp = 0;
  bool process_stack = false;  ///< CONTROL.SPSEL
  bool masked = false;         ///< PRIMASK
  bool thumb = true;           ///< EPSR.T. No instruction executes while it is clear.
  bool event = false;          ///< What WFE waits for.
  std::uint8_t exception = 0;  ///< IPSR: 0 in thread mode.
  std::uint8_t mode = 0;
};

const Architecture& architecture();

}  // namespace eccvp::armv6m
