#pragma once

#include <optional>

#include "eccvp/platforms/workload/reference/number.hpp"

namespace eccvp::reference {

/// GF(p), or GF(2^m) in a polynomial basis with bit i as the coefficient of x^i.
/// Operands need not be reduced; results are.
class Field {
 public:
  static Field prime(const Number& p) { return {p, false}; }
  static Field binary(const Number& polynomial) { return {polynomial, true}; }

  bool is_binary() const { return binary_; }
  /// The number of elements, each of which is below it.
  Number order() const { return binary_ ? power_of_two(degree()) : modulus_; }
  bool contains(const Number& a) const { return a < order(); }

  Number reduce(Number a) const;
  Number add(const Number& a, const Number& b) const { return reduce(binary_ ? Number(a ^ b) : Number(a + b)); }
  Number sub(const Number& a, const Number& b) const { return reduce(binary_ ? Number(a ^ b) : Number(a - b)); }
  Number mul(const Number& a, const Number& b) const;
  Number sqr(const Number& a) const { return mul(a, a); }
  /// Nothing for 0.
  std::optional<Number> inv(const Number& a) const;
  /// Throws std::bad_optional_access if `b` is 0.
  Number div(const Number& a, const Number& b) const { return mul(a, inv(b).value()); }

  /// Some y with y^2 + by = c, if there is one. In a prime field `b` must be 0; a binary one must be of odd degree.
  std::optional<Number> solve_quadratic(const Number& b, const Number& c) const;

 private:
  Field(Number modulus, bool binary) : modulus_(std::move(modulus)), binary_(binary) {}
  std::size_t degree() const { return bit_length(modulus_) - 1; }
  Number prime_root(const Number& square) const;
  Number binary_root(const Number& b, const Number& c) const;

  Number modulus_;
  bool binary_;
};

}  // namespace eccvp::reference
