#pragma once

// Sketches of an adder and a multiplier. They are no core's netlist, but the data that keep them busy keep any busy.

#include <array>
#include <cstdint>
#include <optional>

#include "eccvp/platforms/execute/wires.hpp"

namespace eccvp {

class AdderWires {
 public:
  struct Toggles {
    unsigned carries;  ///< those that end up changed
    unsigned ripples;  ///< all their changes on the way, if each stage takes as long
    unsigned chains;   ///< the places from which a carry can run through four stages, as a glitch does
  };

  Toggles drive(std::uint64_t a, std::uint64_t b, bool carry, unsigned width);

 private:
  std::uint64_t carries_ = 0;
};

/// Partial products, and a tree of carry-save adders that sums them.
class MultiplierWires {
 public:
  struct Sums {
    unsigned low, high;  ///< in each half of the product, since some multipliers have only the lower
    unsigned deep;       ///< both, each times its depth in the tree, with which glitches multiply
  };

  struct Toggles {
    unsigned inputs;
    unsigned products;
    Sums sums;
  };

  Toggles drive(std::uint32_t a, std::uint32_t b, unsigned width);

 private:
  static constexpr unsigned most_rows = 32;

  Sums drive_tree(std::uint32_t a, std::uint32_t b, unsigned width);

  std::uint32_t a_ = 0, b_ = 0;
  std::array<std::uint64_t, 2 * most_rows> sums_{};
  std::optional<Sums> rise_;  ///< What the last product toggled, if it followed none. As much toggles when it goes.
};

/// The toggles of the running sum in a multiplier that takes a bit of `factor` at a time, from the highest.
unsigned serial_toggles(std::uint32_t factor, std::uint32_t addend, unsigned width);

}  // namespace eccvp
