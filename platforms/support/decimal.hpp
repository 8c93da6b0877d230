#pragma once

#include <cstddef>

namespace eccvp {

inline constexpr std::size_t longest_decimal = 24;

/// Writes what printf's "%.9g" or "%.12g" would, in a tenth of the time, for tables of millions of numbers.
/// Returns the end of the text. It may use `longest_decimal` characters, however short that is.
template <int Digits>
char* write_decimal(char* out, double value);

}  // namespace eccvp
