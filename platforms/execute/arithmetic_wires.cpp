#include "eccvp/platforms/execute/arithmetic_wires.hpp"

namespace eccvp {

AdderWires::Toggles AdderWires::drive(std::uint64_t a, std::uint64_t b, bool carry, unsigned width) {
  const std::uint64_t generates = a & b, propagates = a ^ b, before = carries_;
  const std::uint64_t carry_in = carry ? 1 : 0, all = low_bits(width + 1);
  std::uint64_t carries = before, changed = 0;
  unsigned ripples = 0;
  do {  // a few stages at a time, as the host cannot foresee the end of this loop
#pragma GCC unroll 4
    for (int stage = 0; stage < 4; ++stage) {
      changed = carries ^ (((generates | (propagates & carries)) << 1 | carry_in) & all);
      carries ^= changed;
      ripples += ones_of(changed);
    }
  } while (changed != 0);
  carries_ = carries;
  const std::uint64_t pairs = propagates & propagates >> 1;
  return {ones_of(before ^ carries_), ripples, ones_of(pairs & pairs >> 2)};
}

MultiplierWires::Toggles MultiplierWires::drive(std::uint32_t a, std::uint32_t b, unsigned width) {
  if (a == a_ && b == b_) return {};
  Toggles toggles{};
  toggles.inputs = ones_of(a ^ a_) + ones_of(b ^ b_);
  toggles.products = ones_of(a) * ones_of(b) + ones_of(a_) * ones_of(b_) - 2 * ones_of(a & a_) * ones_of(b & b_);
  const bool was_idle = a_ == 0 || b_ == 0, is_idle = a == 0 || b == 0;
  a_ = a;
  b_ = b;
  if (is_idle && was_idle) return toggles;
  if (is_idle && rise_) {
    toggles.sums = *rise_;
    sums_ = {};
  } else {
    toggles.sums = drive_tree(a, b, width);
  }
  rise_ = was_idle ? std::optional(toggles.sums) : std::nullopt;
  return toggles;
}

// A queue of rows: each adder takes three from its front, and puts a sum and its carries at its back.
MultiplierWires::Sums MultiplierWires::drive_tree(std::uint32_t a, std::uint32_t b, unsigned width) {
  std::array<std::uint64_t, 3 * most_rows> rows;
  for (std::size_t i = 0; i < width; ++i) rows[i] = std::uint64_t{a} * (b & 1U << i);
  const std::uint64_t low_half = low_bits(width);
  std::size_t front = 0, back = width;
  unsigned all = 0, low = 0, deep = 0;
  for (unsigned depth = 1; back - front > 2; ++depth) {
    const unsigned before = all;
    for (const std::size_t shallower = back; front + 2 < shallower; front += 3) {
      const std::uint64_t x = rows[front], y = rows[front + 1], z = rows[front + 2];
      const auto put = [&](std::uint64_t row) {
        const std::uint64_t changed = std::exchange(sums_[back - width], row) ^ row;
        rows[back++] = row;
        all += ones_of(changed);
        low += ones_of(changed & low_half);
      };
      put(x ^ y ^ z);
      put(((x & y) | (z & (x ^ y))) << 1);
    }
    deep += (all - before) * depth;
  }
  return {low, all - low, deep};
}

unsigned serial_toggles(std::uint32_t factor, std::uint32_t addend, unsigned width) {
  HeldWires sum;
  unsigned toggles = 0;
  for (unsigned i = width; i-- > 0;) {
    toggles += sum.drive((2 * sum.value + std::uint64_t{factor >> i & 1} * addend) & low_bits(width));
  }
  return toggles;
}

}  // namespace eccvp
