#pragma once

#include <array>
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
  using Multiples = std::array<Value, 16>;

  Value times_x(const Value& value) const;
  Multiples multiples_of(const Value& value) const;

  Multiples reductions_{};  ///< What four bits that leave the result add to it. Entry 1 is the polynomial.
};

}  // namespace eccvp
