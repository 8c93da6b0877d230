#pragma once

#include <cstdint>

namespace eccvp::engine {

/// What semantics are made of, and the translator's own instruction set. Every value has 64 bits; a narrower one is
/// kept zero- or sign-extended.
enum class Opcode : std::uint8_t {
  constant,
  add,
  subtract,
  multiply,
  and_,
  or_,
  xor_,
  shift_left,
  shift_right,
  shift_signed,
  rotate_right,  ///< Of 32 bits, by a constant. Only the translator makes it, from two shifts.
  extend,        ///< Copies the sign of the lowest `b` bits upwards.
  divide,        ///< Unsigned, and never by 0.
  equal,
  unequal,
  less,   ///< Signed.
  below,  ///< Unsigned.
  select,
  load,  ///< These three happen in order, and name a host address.
  store,
  call,
  guard,  ///< These three are the scheduler's.
  count_arm,
  finish,
};

}  // namespace eccvp::engine
