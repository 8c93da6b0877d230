#pragma once

#include <cstddef>

#include "eccvp/models/cpu/engine/native/recording.hpp"

namespace eccvp::engine::native {

/// The instructions from a trace's start to one of its exits, without those of its forks; or an arm of a fork.
struct Route {
  static Route along(const Fork::Arm& arm) { return {arm.data(), arm.size(), arm.back().timing}; }

  /// Calls `visit(stretch, site, timing, first, past)` for each, with the range of its accesses to memory.
  template <class Visit>
  void for_each_instruction(Visit visit) const {
    for (const Stretch* stretch = stretches; stretch != stretches + count; ++stretch) {
      auto past = stretch->accesses.begin();
      for (const Site* site = stretch->first; site <= stretch->last; ++site) {
        const auto first = past;
        while (past != stretch->accesses.end() && past->site == site) ++past;
        visit(*stretch, *site, site != stretch->last ? *site->timing : timing_at_end_of(*stretch), first, past);
      }
    }
  }

  const Timing& timing_at_end_of(const Stretch& stretch) const {
    return &stretch == stretches + count - 1 ? *last_timing : *stretch.timing;
  }

  const Stretch* stretches;
  std::size_t count;
  const Timing* last_timing;
};

}  // namespace eccvp::engine::native
