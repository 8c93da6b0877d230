#include "eccvp/platforms/execute/clock_log.hpp"

#include <utility>

#include <fmt/format.h>

namespace eccvp {

ClockLog::ClockLog(Platform& platform)
    : platform_(platform),
      change_(platform.board().timeline, [this](Cycles) { settle(); }),
      counter_(platform.board().ledger.discard()) {
  platform.board().clocks.listeners.emplace_back([this](Cycles now) {
    if (platform_.board().clocks.chosen_hz() != hertz_) change_.set(now);
  });
}

void ClockLog::settle() {
  const std::optional<double> past_hz = std::exchange(hertz_, platform_.board().clocks.chosen_hz());
  if (!past_hz && !hertz_) return;
  platform_.processor().settle();
  Ledger& ledger = platform_.board().ledger;
  logged_.resize(ledger.contexts().size());
  if (!contexts_) contexts_.emplace(ledger);
  for (const std::size_t index : contexts_->take()) {
    const Cycles cycles = ledger.contexts()[index].cycles, before = std::exchange(logged_[index], cycles);
    if (cycles > before) counter_.add_to(ledger.context(index), cycles - before);
  }
  if (hertz_ == past_hz) return;
  counter_ = hertz_ ? ledger.counter(chip_events::clock, fmt::format("{}", *hertz_)) : ledger.discard();
}

}  // namespace eccvp
