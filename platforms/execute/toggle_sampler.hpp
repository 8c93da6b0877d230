#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <unordered_set>

#include "eccvp/models/common/board.hpp"
#include "eccvp/platforms/execute/toggle_counter.hpp"

namespace eccvp {

/// Shows a `ToggleCounter` a sample of the run, so that the rest goes at full speed.
///
/// The start of each region and of each function is counted in full. After that come short bursts, as in a Poisson
/// process over the cycles in which the processor is awake: it cannot fall into step with a loop, and may change its
/// rate at any time without a bias. The draws have a fixed seed, and rest on nothing but cycles and regions.
class ToggleSampler final : private Sampler, private Observer {
 public:
  /// Sets to work at once.
  explicit ToggleSampler(Platform& platform);
  ~ToggleSampler() override;
  ToggleSampler(const ToggleSampler&) = delete;
  ToggleSampler& operator=(const ToggleSampler&) = delete;

  const ToggleCounter& counter() const { return counter_; }

 private:
  /// Its cycles count from its start. The first ones only bring the wires up to date.
  struct Burst {
    std::uint32_t weight = 0;  ///< 0 if there is none
    Cycles warm = 0, end = 0, elapsed = 0;
  };

  void fall_due(Cycles now) override;
  void approach(RegionSet regions, Cycles now) override;
  void retired(Processor& processor, const Retirement& retirement) override;
  void meet(const Context& context);

  void count_in_full_from(Cycles now);
  void draw(std::uint32_t weight, Cycles now);
  std::uint32_t weight_in(RegionSet regions, Cycles now) const;
  void grow_older(RegionSet regions, std::uint64_t instructions);

  Board& board_;
  Processor& processor_;
  ToggleCounter counter_;
  std::mt19937 random_;

  bool attached_ = false;
  Burst burst_;
  std::uint64_t owed_;               ///< instructions that are still to be counted in full, whatever their regions
  RegionSet young_ = ~RegionSet{0};  ///< those that are still counted in full
  std::array<std::uint64_t, most_regions> ages_{};  ///< an estimate of each one's instructions so far
  std::unordered_set<Address> functions_;
  std::uint64_t instructions_seen_ = 0;
  Cycles cycles_seen_ = 0;
};

}  // namespace eccvp
