#include "eccvp/platforms/energy/price_list.hpp"

#include <fmt/format.h>

namespace eccvp {

Figure PriceList::event_j(std::string_view event) const {
  auto price = events_j.find(event);
  for (auto length = event.size() + 1; price == events_j.end() && length-- > 0;) {
    price = events_j.find(std::string(event.substr(0, length)) + '*');
  }
  if (price != events_j.end()) return price->second;
  return Figure::unknown(fmt::format("{} has no energy for '{}' of {}", technology, event, subject));
}

Figure PriceList::energy_j(const std::map<std::string, std::uint64_t>& counts, std::uint64_t cycles,
                           double clock_hz) const {
  Figure total;
  for (const auto& [event, count] : counts) {
    if (count != 0) total += event_j(event).times(static_cast<double>(count));
  }
  total += clock_j.times(static_cast<double>(cycles));
  total += leakage_w.times(static_cast<double>(cycles) / clock_hz);
  return total;
}

}  // namespace eccvp
