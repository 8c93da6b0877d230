#include "eccvp/platforms/tools/gate/netlist/guesser.hpp"

namespace eccvp::gate {

Lanes Clue::in(Snapshots& snapshots, bool initial) const {
  Lanes holds = Lanes::all(true);
  for (unsigned bits = mask; bits != 0; bits &= bits - 1) {
    const unsigned bit = __builtin_ctz(bits);
    holds = holds & snapshots.column(std::size_t{8} * byte + bit).inverted_if((value >> bit & 1) == 0);
  }
  return holds.inverted_if(holds[0] != initial);
}

Clues Evidence::sift(const Clues& clues, const Lanes& changes) {
  const auto [entry, is_new] = sifted_.try_emplace({clues, (changes & known).words});
  if (!is_new) return entry->second;
  std::vector<Clue> kept;
  for (const Clue& clue : clues ? *clues : changed_in(changes.first())) {
    if (!((clue.in(snapshots, false) ^ changes) & known).any()) kept.push_back(clue);
  }
  if (!kept.empty()) entry->second = std::make_shared<const std::vector<Clue>>(std::move(kept));
  return entry->second;
}

std::vector<Clue> Evidence::changed_in(unsigned lane) const {
  const auto byte_at = [&](unsigned row, std::uint32_t byte) {
    return static_cast<std::uint8_t>(snapshots.row(row)[byte / 8] >> 8 * (byte % 8));
  };
  std::vector<Clue> clues, bits;
  for (std::uint32_t byte = 0; byte < 8 * snapshots.width(); ++byte) {
    const std::uint8_t before = byte_at(lane - 1, byte), after = byte_at(lane, byte);
    if (before == after) continue;
    clues.insert(clues.end(), {{byte, 0xff, before}, {byte, 0xff, after}});
    for (std::uint8_t bit = 1; bit != 0; bit <<= 1) {
      if (((before ^ after) & bit) != 0) bits.push_back({byte, bit, bit});
    }
  }
  clues.insert(clues.end(), bits.begin(), bits.end());  // the likelier kind
  return clues;
}

Lanes Guesser::guess(Snapshots& snapshots, bool initial) const {
  return clues_ ? clues_->back().in(snapshots, initial) : Lanes::all(initial);
}

Lanes Guesser::learn(Evidence& evidence, const Lanes& stored) {
  const Lanes changes = stored.inverted_if(stored[0]);
  if (clues_) clues_ = evidence.sift(clues_, changes);
  if (!clues_ && (changes & evidence.known).any()) {
    // Where the RTL has nothing like it, all clues are chance. So they are sought ever more rarely.
    ++surprises_;
    if ((surprises_ & (surprises_ - 1)) == 0) clues_ = evidence.sift(nullptr, changes);
  }
  return clues_ ? guess(evidence.snapshots, stored[0]) : stored;
}

}  // namespace eccvp::gate
