#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace eccvp {

/// The ECAU's arithmetic unit: Figure 3 of Koschuch et al. Its registers hold their values left-aligned.
class Gf2mDatapath {
 public:
  static constexpr unsigned bits = 192;
  using Value = std::array<std::uint64_t, bits / 64>;  ///< Least significant word first.

  Value multiplier{};
  Value multiplicand{};
  Value result{};

  /// The polynomial without its highest term.
  void set_polynomial(const Value& polynomial);

  void add();

  /// What that many clocks of the bit-serial multiplier do, whatever the registers hold. In each, the result and the
  /// multiplier move left by a bit; the bit that leaves the one adds the polynomial, and the other's the multiplicand.
  void multiply(unsigned steps);

 private:
  /// What each value of some bits adds, where a single bit adds `value`.
  template <std::size_t count>
  std::array<Value, count> multiples_of(Value value) const;

  Value times_x(const Value& value) const;

  std::array<Value, 256> reductions_{};  ///< For the bits that leave the result. Entry 1 is the polynomial.
};

}  // namespace eccvp
