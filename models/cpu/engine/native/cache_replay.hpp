#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eccvp/models/cpu/engine/native/line_replay.hpp"

namespace eccvp::engine::native {

/// While a cache keeps the same lines, a route's fixed uses all hit again, and the flash needs to know only when they
/// last did. That leaves a look-up for each read whose address varies.
class CacheReplay final : public LineReplay {
 public:
  explicit CacheReplay(LineReplay&& plain);

 private:
  using Series = FlashLines::Series;
  using Turn = FlashLines::Turn;

  struct Read {
    std::uint64_t offset;
    const Address* noted;
    Turn turn;
  };

  struct Arms {
    const Address* taken;
    std::array<Series*, 2> series;
    std::array<Cycles, 2> cycles;
  };

  static Cycles hit_again(LineReplay& replay, Cycles start, Row row) noexcept;
  Cycles show_and_plan(Cycles start, Row row);
  template <class Visit>
  void for_each_line(const Use& use, Visit visit) const;
  bool holds_all_lines() const;
  void plan();

  static constexpr std::uint64_t no_generation = ~0ULL;

  std::uint64_t planned_in_ = no_generation;  ///< The cache's generation, for which these hold:
  Series* common_ = nullptr;
  Turn turns_ = 0;
  Cycles cycles_ = 0;  ///< Without the arms.
  std::vector<Read> reads_;
  std::vector<Arms> forks_;

  std::uint64_t shown_in_ = no_generation;
  unsigned quiet_runs_ = 0;
};

}  // namespace eccvp::engine::native
