#include "eccvp/models/common/flash_lines.hpp"

namespace eccvp {

void FlashLines::list_as_hit(const Line* place) { were_hit_.emplace_back(place - cache_.data(), *place); }

bool FlashLines::hits_during_series(Line line) {
  const Line* place = place_of(line);
  place != nullptr ? hit(place, take_turns(1)) : end_series();
  return place != nullptr;
}

/// Only each line's latest hit has a lasting effect.
void FlashLines::end_series() {
  for (const Series& series : series_) {
    if (series.began == 0) continue;
    for (const auto& [place, turn] : series.hits) hit(place, series.began + turn);
  }
  std::sort(were_hit_.begin(), were_hit_.end(),
            [this](const auto& a, const auto& b) { return turns_[a.first] < turns_[b.first]; });
  for (const auto& [place, line] : were_hit_) {
    turns_[place] = 0;
    move_to_front(line);
  }
  were_hit_.clear();
  series_.clear();
  has_series_ = false;
}

}  // namespace eccvp
