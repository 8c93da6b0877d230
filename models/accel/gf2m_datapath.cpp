#include "eccvp/models/accel/gf2m_datapath.hpp"

namespace eccvp {
namespace {

using Value = Gf2mDatapath::Value;

Value operator^(const Value& a, const Value& b) { return {a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]}; }

template <unsigned count>
Value shifted(const Value& v) {
  return {v[0] << count, v[1] << count | v[0] >> (64 - count), v[2] << count | v[1] >> (64 - count)};
}

template <unsigned count>
unsigned top(const Value& value) {
  return value[2] >> (64 - count);
}

}  // namespace

Value Gf2mDatapath::times_x(const Value& value) const { return shifted<1>(value) ^ reductions_[top<1>(value)]; }

Gf2mDatapath::Multiples Gf2mDatapath::multiples_of(const Value& value) const {
  Multiples multiples;
  multiples[0] = {};
  Value power = value;
#pragma GCC unroll 4
  for (unsigned high = 1; high < multiples.size(); high *= 2) {
#pragma GCC unroll 8
    for (unsigned low = 0; low < high; ++low) multiples[high + low] = power ^ multiples[low];
    power = times_x(power);
  }
  return multiples;
}

void Gf2mDatapath::set_polynomial(const Value& polynomial) {
  reductions_[1] = polynomial;
  reductions_ = multiples_of(polynomial);
}

void Gf2mDatapath::add() { result = result ^ multiplicand; }

// The steps are linear, so four are taken at once.
void Gf2mDatapath::multiply(unsigned steps) {
  const Multiples partial = multiples_of(multiplicand);
  Value sum = result;
  Value rest = multiplier;
  for (; steps >= 4; steps -= 4) {
    sum = shifted<4>(sum) ^ partial[top<4>(rest)] ^ reductions_[top<4>(sum)];
    rest = shifted<4>(rest);
  }
  for (; steps > 0; --steps) {
    sum = times_x(sum) ^ partial[top<1>(rest)];
    rest = shifted<1>(rest);
  }
  result = sum;
  multiplier = rest;
}

}  // namespace eccvp
