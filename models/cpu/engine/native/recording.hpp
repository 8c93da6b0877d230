#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "eccvp/models/cpu/engine/block.hpp"
#include "eccvp/models/cpu/engine/native/graph.hpp"

namespace eccvp::engine::native {

/// An instruction's access to a memory.
struct MemoryAccess {
  const Site* site;
  unsigned nth;
  unsigned bytes;
  Counter counter;
  std::uint32_t transfers;
  std::uint32_t stall;  ///< Other than by a flash's lines.

  /// In a flash with lines: its offset there, to which native code adds the address that it has `noted`, if any.
  std::optional<std::uint64_t> in_lines;
  const Address* noted;
};

/// Instructions of one block that a trace goes through.
struct Stretch {
  /// If the last instruction takes this timing.
  Cycles cycles(const Timing& ending) const {
    return last->offset - first->offset + first->block->cycles_of(ending) + stall;
  }
  std::size_t instructions() const { return last - first + 1; }

  const Site* first = nullptr;
  const Site* last = nullptr;
  const Timing* timing = nullptr;  ///< The last instruction's, on the way that the trace goes on.
  Cycles stall = 0;                ///< The sum over its accesses.
  std::vector<MemoryAccess> accesses;

  /// Within a call that the trace goes through: where the caller's row of `Tallies` has the callee's context. Else 0.
  std::size_t callee = 0;
};

/// A branch whose ways soon meet again. Native code computes both and keeps one, so it has no jump to mispredict.
struct Fork {
  using Arm = std::vector<Stretch>;  ///< One for each instruction, from the branch itself on.

  Cycles cycles(bool is_taken) const {
    Cycles sum = 0;
    for (const Stretch& stretch : arms[is_taken]) sum += stretch.cycles(*stretch.timing);
    return sum;
  }

  std::size_t join = 0;  ///< The trace's stretch that follows it.
  Term taken;
  std::array<Arm, 2> arms{};       ///< By whether it is taken,
  const Address* noted = nullptr;  ///< which native code stores here if a flash with lines must know.
};

/// One way on from an instruction.
struct Way {
  Term pc;
  const Timing* timing = nullptr;
  bool jumps = false;
};

/// A part of the core's state gets its last value.
struct Commit {
  std::uint8_t* place;
  std::uint8_t bytes;
  NodeId value;
  NodeId position;  ///< Its old value is read by no node from this one on.
};

/// What a stretch does, with any fork or callee that it leads through. It happens whole or not at all.
struct Segment {
  const Site* first = nullptr;
  std::size_t past_stretch = 0;
  std::size_t past_fork = 0;
  NodeId past = 0;             ///< Its nodes end before this one.
  std::vector<NodeId> guards;  ///< What must be true for them to be right. None needs a load that follows a call.
  std::vector<Commit> commits;
  std::vector<Commit> owed;  ///< Flags, which are worked out only if the trace is left before the next commits.
  Way onward;
  Term strays;  ///< Whether it takes the other way instead.
  Way other;
};

/// All that a trace does.
struct Recording {
  Graph graph;
  std::vector<Stretch> stretches;
  std::vector<Fork> forks;
  std::vector<Segment> segments;
  FlashLines* lines = nullptr;  ///< Those of the one flash with lines that it uses, if any.
};

}  // namespace eccvp::engine::native
