#include "eccvp/platforms/tools/gate/netlist/snapshots.hpp"

#include <algorithm>

namespace eccvp::gate {
namespace {

/// Transposes the square of 64 bits in each word's place: swaps its off-diagonal quarters, then those of each quarter.
template <unsigned Side = 32>
void transpose_squares(std::array<Lanes, 64>& rows) {
  constexpr std::uint64_t low_halves = ~std::uint64_t{0} / ((std::uint64_t{1} << Side) + 1);
  for (unsigned square = 0; square < 64; square += 2 * Side) {
    for (unsigned row = square; row < square + Side; ++row) {
      for (unsigned i = 0; i < Lanes::word_count; ++i) {
        const std::uint64_t swapped = (rows[row].words[i] >> Side ^ rows[row + Side].words[i]) & low_halves;
        rows[row].words[i] ^= swapped << Side;
        rows[row + Side].words[i] ^= swapped;
      }
    }
  }
  if constexpr (Side > 1) transpose_squares<Side / 2>(rows);
}

}  // namespace

void Snapshots::restart() {
  if (last_ != 0) std::copy_n(row(last_), width_, rows_.begin());
  last_ = 0;
  std::fill(is_transposed_.begin(), is_transposed_.end(), 0);
}

void Snapshots::transpose(std::size_t word) {
  std::array<Lanes, 64>& columns = columns_[word];
  const std::uint64_t* source = &rows_[word];
  const std::size_t stride = width_;
  for (unsigned i = 0; i < Lanes::word_count; ++i) {
    for (unsigned lane = 0; lane < 64; ++lane) columns[lane].words[i] = source[(64 * i + lane) * stride];
  }
  transpose_squares(columns);
  is_transposed_[word] = 1;
}

}  // namespace eccvp::gate
