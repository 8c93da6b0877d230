#pragma once

#include "eccvp/models/cpu/engine/timing.hpp"

namespace eccvp::neptun {

namespace timing {

/// The first three classes have a timing for each `Port`, in its order.
enum Id : engine::TimingId {
  alu,
  alu_load,
  alu_store,
  binary,
  binary_load,
  binary_store,
  integer,
  integer_load,
  integer_store,
  load_register,
  push,
  pop,
  jump,
  call,
  ret,
};

/// The class of the words that use the integer multiplier. An optional unit's class is named as its parameter is.
inline constexpr const char* integer_class = "integer_multiplier";

}  // namespace timing

/// The cycles of Table 8 in Wenger and Hutter's paper.
engine::TimingTable stock_timing();

}  // namespace eccvp::neptun
