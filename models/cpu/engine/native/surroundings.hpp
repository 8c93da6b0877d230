#pragma once

#include <cstdint>
#include <vector>

#include "eccvp/models/cpu/engine/instruction.hpp"
#include "eccvp/models/cpu/engine/marks.hpp"
#include "eccvp/models/cpu/engine/native/exchange.hpp"
#include "eccvp/models/cpu/engine/stack_writes.hpp"

namespace eccvp::engine::native {

/// What native code calls in the engine.
struct Callbacks {
  /// For where the calling context may change, once the program has come to `pc`. It returns the row of `Tallies` to go
  /// on with, or null to stop.
  using Passage = std::uint64_t* (*)(Engine& engine, Address pc, Address argument, Cycles now, Address sp,
                                     const std::uint64_t* row) noexcept;

  /// Makes `Exchange::access`.
  using DeviceCall = void (*)(Engine& engine, Cycles now) noexcept;

  Passage call;    ///< With the address to return to.
  Passage ret;     ///< With the return's own address.
  Passage arrive;  ///< With the function that `pc` lies in, which is not the context's, or begins there.
  DeviceCall read_device;
  DeviceCall write_device;
};

/// The places in an engine that native code uses.
struct Surroundings {
  Engine* engine;
  std::uint8_t* state;  ///< The core's registers.
  std::vector<std::uint8_t>* custom_state;
  StackPointerPlace stack_pointer;
  const Stacks* stacks;
  const StackWrites* stack_writes;
  const Marks* marks;
  Exchange* exchange;
  Cycles* now;
  Callbacks callbacks;
};

}  // namespace eccvp::engine::native
