#include "eccvp/platforms/support/decimal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <utility>

#include <fmt/format.h>

namespace eccvp {
namespace {

/// Exact up to 10^22, and rounded only once beyond that.
constexpr auto powers_of_ten = [] {
  std::array<double, 45> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i)
    powers[i] = i <= 22 ? powers[i - 1] * 10 : powers[22] * powers[i - 22];
  return powers;
}();

constexpr auto digit_pairs = [] {
  std::array<std::array<char, 2>, 100> pairs{};
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {"0123456789"[i / 10], "0123456789"[i % 10]};
  return pairs;
}();

struct Rounded {
  std::uint64_t digits;
  int exponent;  ///< of the first digit
};

/// One multiplication brings the digits before the point. Its error matters only next to a tie, where this gives up,
/// as it does for a number that is negative, very small or large.
template <int Digits>
std::optional<Rounded> round_quickly(double value) {
  constexpr double limit = powers_of_ten[Digits], largest_error = limit * 0x1p-50;
  if (!(value >= 1e-30 && value < limit / 10)) return std::nullopt;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  int exponent = (static_cast<int>(bits >> 52) - 1023) * 1233 >> 12;  // times log10(2): right, or one too low
  if (value * powers_of_ten[Digits - 1 - exponent] >= limit) ++exponent;
  const double scaled = value * powers_of_ten[Digits - 1 - exponent];
  const auto whole = static_cast<std::int64_t>(scaled);
  const double fraction = scaled - static_cast<double>(whole);
  if (std::abs(fraction - 0.5) <= largest_error || scaled >= limit - 1) return std::nullopt;
  return Rounded{static_cast<std::uint64_t>(whole) + (fraction > 0.5 ? 1 : 0), exponent};
}

template <int Count>
void write_digits(char* out, std::uint64_t number) {
  if constexpr (Count == 1) {
    *out = static_cast<char>('0' + number);
  } else if constexpr (Count == 2) {
    std::memcpy(out, digit_pairs[number].data(), 2);
  } else {
    constexpr int low = Count > 8 ? 8 : Count / 2;
    constexpr auto unit = static_cast<std::uint64_t>(powers_of_ten[low]);
    write_digits<Count - low>(out, number / unit);
    write_digits<low>(out + Count - low, number % unit);
  }
}

[[gnu::noinline]] char* write_exactly(char* out, double value, int digits) {
  return fmt::format_to(out, "{:.{}g}", value, digits);
}

}  // namespace

template <int Digits>
[[gnu::flatten]] char* write_decimal(char* out, double value) {
  if (value == 0 && !std::signbit(value)) return std::fill_n(out, 1, '0');
  const std::optional<Rounded> rounded = round_quickly<Digits>(value);
  if (!rounded) return write_exactly(out, value, Digits);
  const auto [digits, exponent] = *rounded;
  const bool is_scientific = exponent < -4, has_leading_zeros = exponent < 0 && !is_scientific;
  char* const first = out + (has_leading_zeros ? 1 - exponent : 1);
  std::copy_n("0.000", 5, out);
  write_digits<Digits>(first, digits);
  if (!has_leading_zeros) {
    char* point = out;
    for (int i = std::max(exponent, 0); i >= 0; --i, ++point) point[0] = std::exchange(point[1], '.');
  }
  char* end = first + Digits;
  while (end[-1] == '0') --end;
  if (end[-1] == '.') --end;
  if (!is_scientific) return end;
  write_digits<2>(std::copy_n("e-", 2, end), -exponent);
  return end + 4;
}

template char* write_decimal<9>(char* out, double value);
template char* write_decimal<12>(char* out, double value);

}  // namespace eccvp
