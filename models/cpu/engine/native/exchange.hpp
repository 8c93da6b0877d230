#pragma once

#include <array>
#include <cstdint>

#include "eccvp/models/common/register_bank.hpp"
#include "eccvp/models/cpu/engine/stacks.hpp"

namespace eccvp::engine::native {

/// What native code and the engine both use while it runs.
struct Exchange {
  /// A tally that has begun to count since `Tallies` was settled.
  struct Touched {
    std::uint64_t* row;
    std::uint64_t* tally;
  };

  /// Where a usual call or jump from a context has led. One load finds it, where the tree of contexts takes five in a
  /// row.
  struct Shortcut {
    const std::uint64_t* from = nullptr;  ///< The caller's row.
    Address pc = 0;
    Context* callee = nullptr;
    std::uint64_t* row = nullptr;
  };

  struct DeviceAccess {
    Register* target = nullptr;
    std::uint32_t value = 0;
    std::uint32_t bytes = 0;
    Address pc = 0;
  };

  /// A trace runs only if its last instruction begins before this cycle. It becomes 0 when a device needs the engine.
  Cycles limit = 0;

  std::uint64_t* row = nullptr;  ///< The current context's in `Tallies`, when native code is entered.
  Touched* touched = nullptr;    ///< The end of their list, which always has room.
  Depth frame_floor = 0;         ///< See `CallTracker::frame_floor()`.
  DeviceAccess access;

  /// Direct-mapped. `Tallies` empties it with any row that it drops.
  std::array<Shortcut, 512> shortcuts{};
  bool has_shortcuts = false;

  Shortcut& shortcut(const std::uint64_t* from, Address pc) {
    return shortcuts[(reinterpret_cast<std::uintptr_t>(from) + pc) * 0x9E3779B97F4A7C15 >> 55];
  }
};

}  // namespace eccvp::engine::native
