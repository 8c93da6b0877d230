#include "eccvp/models/periph/transmitter.hpp"

#include <algorithm>

namespace eccvp {

void Transmitter::send(std::uint8_t character, bool enabled, Cycles now, Cycles frame) {
  board_.print(static_cast<char>(character));
  if (!enabled) board_.warn(name_, "the transmitter is off; the part would send nothing");
  if (now < free_at_) return board_.warn(name_, "the buffer is still full; the part would lose a character");
  free_at_ = std::max(now, idle_at_);
  idle_at_ = free_at_ + frame;
}

}  // namespace eccvp
