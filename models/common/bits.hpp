#pragma once

#include <cstdint>

namespace eccvp {

constexpr bool bit(std::uint64_t value, unsigned position) { return ((value >> position) & 1U) != 0; }

/// The lowest `count` bits set, for 0 to 64.
constexpr std::uint64_t low_bits(unsigned count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }

/// Reads the lowest `width` bits as a two's-complement number.
constexpr std::int32_t sign_extend(std::uint32_t value, unsigned width) {
  return static_cast<std::int32_t>(value << (32 - width)) >> (32 - width);
}

/// Every processor and bus here is little-endian.
constexpr std::uint64_t from_bytes(const std::uint8_t* data, unsigned bytes) {
  std::uint64_t value = 0;
  for (unsigned i = 0; i < bytes; ++i) value |= std::uint64_t{data[i]} << (8 * i);
  return value;
}

constexpr void to_bytes(std::uint64_t value, std::uint8_t* data, unsigned bytes) {
  for (unsigned i = 0; i < bytes; ++i) data[i] = static_cast<std::uint8_t>(value >> (8 * i));
}

}  // namespace eccvp
