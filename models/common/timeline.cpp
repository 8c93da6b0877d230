#include "eccvp/models/common/timeline.hpp"

#include <utility>

namespace eccvp {

Alarm* Timeline::earliest() const {
  const auto found = std::min_element(alarms_.begin(), alarms_.end(),
                                      [](const Alarm* a, const Alarm* b) { return a->due_ < b->due_; });
  return found == alarms_.end() ? nullptr : *found;
}

Cycles Timeline::next_alarm() const {
  const Alarm* alarm = earliest();
  return alarm != nullptr ? alarm->due_ : never;
}

void Timeline::advance(Cycles now, Cycles limit) {
  for (Alarm* alarm = earliest(); alarm != nullptr && alarm->due_ <= now; alarm = earliest()) {
    alarm->handler_(std::exchange(alarm->due_, never));
  }
  deadline_ = std::min({next_alarm(), horizon_, limit});
}

Alarm::Alarm(Timeline& timeline, std::function<void(Cycles)> handler)
    : timeline_(timeline), handler_(std::move(handler)) {
  timeline_.alarms_.push_back(this);
}

Alarm::~Alarm() {
  auto& alarms = timeline_.alarms_;
  alarms.erase(std::remove(alarms.begin(), alarms.end(), this), alarms.end());
}

}  // namespace eccvp
