#pragma once

#include <cstdint>
#include <limits>

namespace eccvp {

/// A number of clock cycles, or a moment as the number of cycles since reset.
using Cycles = std::uint64_t;

/// A byte address within one address space. Program addresses count bytes on every processor.
using Address = std::uint32_t;

inline constexpr Cycles never = std::numeric_limits<Cycles>::max();

}  // namespace eccvp
