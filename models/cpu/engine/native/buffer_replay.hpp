#pragma once

#include <cstdint>
#include <vector>

#include "eccvp/models/cpu/engine/native/line_replay.hpp"

namespace eccvp::engine::native {

/// What a single buffer does depends on little: on how its state relates to the first uses, on the arms that were
/// taken, and on each read that comes near the code. So those make a key, under which the outcome is remembered.
class BufferReplay final : public LineReplay {
 public:
  explicit BufferReplay(LineReplay&& plain);

 private:
  /// Something that native code has noted, as a digit of the key: the line of a read, or whether a fork was taken.
  struct Digit {
    const Address* noted;
    std::uint64_t offset;  ///< From the lowest value that is told apart.
    unsigned shift;
    std::uint64_t highest;  ///< It stands for all that are out of range.
  };

  struct Cost {
    Cycles stall = 0;
    std::uint64_t fills = 0;
  };

  struct Outcome {
    std::uint64_t key = ~0ULL;
    FlashLines::Buffer buffer{};  ///< As seen from the route's end.
    Cycles cycles = 0;
    Cost own;
    std::vector<Cost> callees;  ///< By call.
  };

  static Cycles look_up(LineReplay& replay, Cycles start, Row row) noexcept;
  Outcome& slot_of(std::uint64_t key) { return outcomes_[key * 0x9E3779B97F4A7C15 >> slot_shift_]; }
  Cycles learn(std::uint64_t key, Cycles start, Row row);
  Cycles repeat(const Outcome& outcome, Cycles start, Row row);

  Counter stall_cycles_ = accounts_.stall_cycles;
  Counter fills_ = lines_.fills();
  Use first_use_;
  Line first_fetched_;
  std::vector<Digit> digits_;
  std::vector<Outcome> outcomes_{2};  ///< Direct-mapped. It grows while keys keep displacing each other.
  unsigned slot_shift_ = 63;
  std::size_t displaced_ = 0;
};

}  // namespace eccvp::engine::native
