#pragma once

#include <array>
#include <cstdint>

#include "eccvp/models/common/architecture.hpp"

namespace eccvp::neptun {

enum SpaceId : std::uint8_t { code_space, data_space };

enum Flag : std::uint8_t { C, Z };

/// What a program word's register fields may name.
enum RegisterId : std::uint8_t {
  r0,
  r1,
  r2,
  r3,
  pa,  ///< The base registers: two for sources, one for the destination.
  pb,
  pd,
  sp,
  loaded,    ///< `m`: the memory's output, which holds until the next read.
  constant,  ///< As a source, the word's constant. As a base, zero.
  nowhere,   ///< `_`: as a destination, none.
};

/// Programs count in words. The buses, and so every tool, count in bytes.
inline constexpr Address program_word_bytes = 8;
inline constexpr Address data_word_bytes = 2;
inline constexpr Address space_words = 4096;

inline constexpr unsigned accumulator_bits = 48;

struct State {
  std::array<std::uint16_t, nowhere + 1> r{};
  std::array<bool, 8> flags{};
  std::uint64_t accumulator = 0;
};

const Architecture& architecture();

}  // namespace eccvp::neptun
