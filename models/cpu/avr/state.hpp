#pragma once

#include <array>
#include <cstdint>

#include "eccvp/models/common/architecture.hpp"

namespace eccvp::avr {

enum SpaceId : std::uint8_t { code_space, data_space };

/// The bits of SREG.
enum Flag : std::uint8_t { C, Z, N, V, S, H, T, I };

/// The pointer registers, by their low half.
enum Pointer : std::uint8_t { x_pointer = 26, y_pointer = 28, z_pointer = 30 };

inline constexpr Address flash_size = 128 * 1024;
inline constexpr Address io_base = 0x20;  ///< Where IN and OUT's address 0 lies in the data space.

struct State {
  std::array<std::uint8_t, 32> r{};
  std::array<bool, 8> flags{};
  std::uint16_t sp = 0;
  std::uint8_t rampz = 0;
  std::uint8_t mcucr = 0;
};

const Architecture& architecture();

}  // namespace eccvp::avr
