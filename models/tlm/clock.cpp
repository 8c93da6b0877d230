#include "eccvp/models/tlm/clock.hpp"

#include <algorithm>

namespace eccvp {

using sc_core::sc_time;

Clock::Clock(const Board& board)
    : board_(board),
      period_(std::max<std::uint64_t>(1, sc_time(1 / board.settings.clock_hz, sc_core::SC_SEC).value())) {}

Cycles Clock::cycle_after(const sc_time& delay) const {
  return cycles(sc_core::sc_time_stamp() + delay - sc_time::from_value(board_.reset_time));
}

sc_time Clock::delay_until(Cycles cycle) const {
  const sc_time then = sc_time::from_value(board_.reset_time) + duration(cycle);
  return then > sc_core::sc_time_stamp() ? then - sc_core::sc_time_stamp() : sc_core::SC_ZERO_TIME;
}

Cycles Clock::next_event() const {
  return sc_core::sc_pending_activity() ? cycle_after(sc_core::sc_time_to_pending_activity()) : never;
}

}  // namespace eccvp
