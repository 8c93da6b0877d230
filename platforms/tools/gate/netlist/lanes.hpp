#pragma once

#include <array>
#include <cstdint>

namespace eccvp::gate {

/// One signal in a batch of consecutive cycles: a lane, of one bit, for each.
struct alignas(32) Lanes {
  static constexpr unsigned word_count = 4, count = 64 * word_count;

  std::array<std::uint64_t, word_count> words{};

  static Lanes all(bool value) {
    return of([&](unsigned) { return -std::uint64_t{value}; });
  }
  /// Set in the lanes from 0 to `last`.
  static Lanes up_to(unsigned last) {
    constexpr std::uint64_t ones = ~std::uint64_t{0};
    return of([&](unsigned i) { return i < last / 64 ? ones : i == last / 64 ? ones >> (63 - last % 64) : 0; });
  }

  bool operator[](unsigned lane) const { return (words[lane / 64] >> lane % 64 & 1) != 0; }
  /// The lowest lane that is set, or `count`.
  unsigned first() const {
    for (unsigned i = 0; i < word_count; ++i) {
      if (words[i] != 0) return 64 * i + __builtin_ctzll(words[i]);
    }
    return count;
  }
  bool any() const { return first() != count; }

  Lanes operator~() const {
    return of([&](unsigned i) { return ~words[i]; });
  }
  Lanes operator&(const Lanes& other) const {
    return of([&](unsigned i) { return words[i] & other.words[i]; });
  }
  Lanes operator|(const Lanes& other) const {
    return of([&](unsigned i) { return words[i] | other.words[i]; });
  }
  Lanes operator^(const Lanes& other) const {
    return of([&](unsigned i) { return words[i] ^ other.words[i]; });
  }
  Lanes inverted_if(bool inverts) const { return *this ^ all(inverts); }

  /// A cycle later. Lane 0 becomes 0.
  Lanes delayed() const {
    return of([&](unsigned i) { return words[i] << 1 | (i == 0 ? 0 : words[i - 1] >> 63); });
  }

  /// A register that is `initial` in lane 0, and after that takes `data` wherever `load` is set.
  static Lanes held(const Lanes& load, const Lanes& data, bool initial) {
    // A value runs on through the lanes that keep it as a carry does through those of an adder.
    Lanes set = load & data, result;
    set.words[0] = (set.words[0] & ~std::uint64_t{1}) | std::uint64_t{initial};
    std::uint64_t carry = 0;
    for (unsigned i = 0; i < word_count; ++i) {
      const std::uint64_t generate = set.words[i], propagate = ~load.words[i] & ~generate;
      const std::uint64_t carries = ((generate | propagate) + generate + carry) ^ propagate;
      result.words[i] = generate | (propagate & carries);
      carry = result.words[i] >> 63;
    }
    return result;
  }

 private:
  template <class Word>
  static Lanes of(const Word& word) {
    Lanes lanes;
#pragma GCC unroll 8
    for (unsigned i = 0; i < word_count; ++i) lanes.words[i] = word(i);
    return lanes;
  }
};

}  // namespace eccvp::gate
