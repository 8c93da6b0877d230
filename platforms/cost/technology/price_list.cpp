#include "eccvp/platforms/cost/technology/price_list.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include <fmt/format.h>

namespace eccvp {
namespace {

/// An event's own price, or that of the longest pattern that fits; or null. Most events are toggles without a price of
/// their own, so the patterns are sought once. Events must come in order: it walks through the prices beside them.
class PriceFinder {
 public:
  PriceFinder(const PriceList& list, std::string_view first)
      : prices_(list.events_j), next_(prices_.lower_bound(first)) {}

  const Figure* find(std::string_view event) {
    for (; next_ != prices_.end(); ++next_) {
      const int order = event.compare(next_->first);
      if (order == 0) return &next_++->second;
      if (order < 0) break;
    }
    if (patterns_.empty()) find_patterns();
    for (const auto& [stem, price] : patterns_) {
      if (event.substr(0, stem.size()) == stem) return price;
    }
    return nullptr;
  }

 private:
  void find_patterns() {
    for (const auto& [name, price] : prices_) {
      if (!name.empty() && name.back() == '*')
        patterns_.emplace_back(std::string_view(name.data(), name.size() - 1), &price);
    }
    std::sort(patterns_.begin(), patterns_.end(), std::greater());  // so each comes before its own beginnings
  }

  const decltype(PriceList::events_j)& prices_;
  decltype(PriceList::events_j)::const_iterator next_;
  std::vector<std::pair<std::string_view, const Figure*>> patterns_;
};

}  // namespace

Figure PriceList::event_j(std::string_view event) const {
  if (const Figure* price = PriceFinder(*this, event).find(event)) return *price;
  return Figure::unknown(fmt::format("{} has no energy for '{}' of {}", technology, event, subject));
}

Figure PriceList::energy_j(const std::map<std::string, std::uint64_t>& counts, std::uint64_t cycles,
                           double clock_hz) const {
  PriceFinder finder(*this, "");
  Figure total;
  for (const auto& [event, count] : counts) {
    if (count == 0) continue;
    const Figure* price = finder.find(event);
    if (price == nullptr) return total += event_j(event);
    total.add(*price, static_cast<double>(count));
  }
  total += clock_j.times(static_cast<double>(cycles));
  total += leakage_w.times(static_cast<double>(cycles) / clock_hz);
  return total;
}

}  // namespace eccvp
