#include "eccvp/platforms/execute/toggle_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "eccvp/platforms/builder/platform.hpp"
#include "eccvp/platforms/execute/tally.hpp"

namespace eccvp {
namespace {

// In instructions: what is counted in full, and then the length of a burst.
constexpr std::uint64_t start_of_run = 512, start_of_region = 8192, start_of_function = 24;
constexpr std::uint64_t warming_up = 4, burst_length = 16;
constexpr std::size_t most_functions = 256;

/// How many instructions one in a burst stands for, in a region that has run so many. At first, each doubling of the
/// region gets as many bursts as the last; later their number grows with its root, so their share of the time falls.
std::uint32_t weight_at(std::uint64_t age) {
  constexpr std::uint64_t bursts_per_age = 96;
  const auto root = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(age)));
  return std::max<std::uint32_t>(2, std::min(age / (bursts_per_age * burst_length), root * 3 / 4));
}

constexpr RegionSet reported(RegionSet regions) { return regions & ~(RegionSet{1} << what_if_region); }

RegionSet regions_of(const Context& context) {
  return reported(context.regions) | (context.measured ? measured_region : 0);
}

}  // namespace

ToggleSampler::ToggleSampler(Platform& platform)
    : board_(platform.board()), processor_(platform.processor()), counter_(platform), owed_(start_of_run) {
  due = 0;
  processor_.set_sampler(this);
  board_.ledger.on_new_context = [this](const Context& context) { meet(context); };
}

ToggleSampler::~ToggleSampler() {
  board_.ledger.on_new_context = nullptr;
  processor_.set_sampler(nullptr);
  processor_.detach(*this);
}

void ToggleSampler::count_in_full_from(Cycles now) {
  if (attached_) return;
  burst_ = {};
  due = now;
  board_.timeline.leave_fast_path();
}

void ToggleSampler::meet(const Context& context) {
  if (context.parent != nullptr && regions_of(*context.parent) == 0) return;
  if (functions_.size() == most_functions || !functions_.insert(context.function).second) return;
  owed_ = std::max(owed_, start_of_function);
  count_in_full_from(0);
}

void ToggleSampler::approach(RegionSet regions, Cycles now) {
  if (attached_ || reported(regions) == 0) return;
  if ((reported(regions) & young_) != 0) return count_in_full_from(now);
  if (const std::uint32_t weight = weight_in(reported(regions), now); weight <= burst_.weight / 2) draw(weight, now);
}

void ToggleSampler::fall_due(Cycles now) {
  // Nothing outside the regions is reported. The bursts there are for those that a task may switch back into.
  if (const std::uint32_t least = weight_in(0, now);
      burst_.weight != 0 && burst_.weight <= least / 2 && regions_of(board_.ledger.current()) == 0) {
    return draw(least, now);
  }
  burst_.elapsed = now - due;
  due = never;
  attached_ = true;
  counter_.resume();
  processor_.attach(*this);
}

void ToggleSampler::retired(Processor& /*processor*/, const Retirement& retirement) {
  const RegionSet regions = regions_of(*retirement.context);
  const bool in_full = owed_ != 0 || (regions & young_) != 0;
  const bool in_burst = burst_.elapsed >= burst_.warm && burst_.elapsed < burst_.end;
  const std::uint32_t weight = in_full ? 1 : in_burst ? burst_.weight : 0;
  counter_.count(retirement, weight);
  grow_older(regions, weight);
  owed_ -= owed_ != 0 ? 1 : 0;
  ++instructions_seen_;
  cycles_seen_ += retirement.cycles;

  burst_.elapsed += retirement.cycles;
  if (in_full || burst_.elapsed < burst_.end) return;
  attached_ = false;
  processor_.detach(*this);
  const Cycles now = retirement.start + retirement.cycles;
  draw(weight_in(regions, now), now);
}

void ToggleSampler::grow_older(RegionSet regions, std::uint64_t instructions) {
  for (; regions != 0; regions &= regions - 1) {
    const int region = __builtin_ctzll(regions);
    if ((ages_[region] += instructions) >= start_of_region) young_ &= ~(RegionSet{1} << region);
  }
}

/// The youngest region sets the rate; outside all, the whole run's age does.
std::uint32_t ToggleSampler::weight_in(RegionSet regions, Cycles now) const {
  std::uint64_t age = now / (cycles_seen_ / std::max<std::uint64_t>(1, instructions_seen_) + 1);
  if (regions != 0) age = never;
  for (; regions != 0; regions &= regions - 1) age = std::min(age, ages_[__builtin_ctzll(regions)]);
  return weight_at(age);
}

// One cycle in `weight` lies in the counted part of a burst.
void ToggleSampler::draw(std::uint32_t weight, Cycles now) {
  const auto cycles_for = [&](std::uint64_t instructions) { return instructions * cycles_seen_ / instructions_seen_; };
  const Cycles counted = std::max<Cycles>(1, cycles_for(burst_length));
  burst_ = {weight, cycles_for(warming_up), cycles_for(warming_up) + counted, 0};
  const double uniform = (static_cast<double>(random_()) + 1) / (static_cast<double>(std::mt19937::max()) + 1);
  due = now + 1 + static_cast<Cycles>(-std::log(uniform) * static_cast<double>(weight * counted - burst_.end));
}

}  // namespace eccvp
