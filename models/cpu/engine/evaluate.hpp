#pragma once

#include <cstdint>

#include "eccvp/models/cpu/engine/opcode.hpp"

namespace eccvp::engine {

/// An operation on two known values. As on the host, a shift takes its count modulo 64.
[[gnu::always_inline]] inline std::uint64_t evaluate(Opcode opcode, std::uint64_t a, std::uint64_t b) {
  switch (opcode) {
    case Opcode::add: return a + b;
    case Opcode::subtract: return a - b;
    case Opcode::multiply: return a * b;
    case Opcode::and_: return a & b;
    case Opcode::or_: return a | b;
    case Opcode::xor_: return a ^ b;
    case Opcode::shift_left: return a << b % 64;
    case Opcode::shift_right: return a >> b % 64;
    case Opcode::shift_signed: return static_cast<std::int64_t>(a) >> b % 64;
    case Opcode::rotate_right: return static_cast<std::uint32_t>((a << 32 | static_cast<std::uint32_t>(a)) >> b);
    case Opcode::extend: return static_cast<std::int64_t>(a << (64 - b) % 64) >> (64 - b) % 64;
    case Opcode::divide: return b != 0 ? a / b : 0;
    case Opcode::equal: return a == b;
    case Opcode::unequal: return a != b;
    case Opcode::less: return static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b);
    case Opcode::below: return a < b;
    default: return b;
  }
}

}  // namespace eccvp::engine
