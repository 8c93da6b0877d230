#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "eccvp/platforms/tools/gate/netlist/lanes.hpp"

namespace eccvp::gate {

/// A batch of cycles, written as a row of words for each cycle and read as the lanes of each bit.
///
/// Row 0 is the last cycle of the batch before, and the batch's own cycles are the rows from 1 to `last()`.
class Snapshots {
 public:
  explicit Snapshots(std::size_t width)
      : width_(width), rows_(width * Lanes::count), columns_(width), is_transposed_(width) {}

  /// In words.
  std::size_t width() const { return width_; }
  unsigned last() const { return last_; }
  bool is_full() const { return last_ == Lanes::count - 1; }

  /// The row to be filled for one more cycle. Add none after `column()` and before `restart()`.
  std::uint64_t* add() { return &rows_[++last_ * width_]; }
  /// Begins the next batch.
  void restart();

  const std::uint64_t* row(unsigned lane) const { return &rows_[lane * width_]; }
  /// `bit` counts from the start of a row. The lanes after `last()` mean nothing.
  const Lanes& column(std::size_t bit) {
    if (is_transposed_[bit / 64] == 0) transpose(bit / 64);
    return columns_[bit / 64][bit % 64];
  }

 private:
  void transpose(std::size_t word);

  std::size_t width_;
  unsigned last_ = 0;
  std::vector<std::uint64_t> rows_;
  std::vector<std::array<Lanes, 64>> columns_;
  std::vector<std::uint8_t> is_transposed_;
};

}  // namespace eccvp::gate
