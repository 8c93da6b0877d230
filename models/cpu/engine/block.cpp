#include "eccvp/models/cpu/engine/block.hpp"

#include <algorithm>
#include <utility>

namespace eccvp::engine {

Accounts::Accounts(Ledger& ledger, const std::string& component, TimingTable table)
    : timings(std::move(table)),
      stall_cycles(ledger.counter(component, "stall_cycles")),
      sleep_cycles(ledger.counter(component, "sleep_cycles")) {
  for (std::size_t id = 0; id < timings.size(); ++id) {
    const std::string& name = timings[id].name;
    classes.push_back(name.empty() ? ClassCounters{ledger.discard(), ledger.discard()}  // a row this variant lacks
                                   : ClassCounters{ledger.counter(component, "instructions." + name),
                                                   ledger.counter(component, "cycles." + name)});
  }
}

Tally& Block::recall(Context& context) {
  auto found = std::find_if(tallies.begin(), tallies.end(), [&](const Tally& t) { return t.context == &context; });
  if (found == tallies.end()) found = tallies.insert(found, {&context, std::vector<std::int64_t>(sites.size())});
  std::iter_swap(tallies.begin(), found);
  return tallies.front();
}

void Block::settle(const Accounts& accounts) {
  for (Tally& tally : tallies) {
    Context& context = *tally.context;
    const auto charge = [&](const Timing& timing, std::uint64_t runs) {
      accounts.of(timing).instructions.add_to(context, runs);
      accounts.of(timing).cycles.add_to(context, runs * timing.cycles);
      accounts.stall_cycles.add_to(context, runs * timing.fetches.size() * fetch_stall);
      if (fetch_counter) fetch_counter->add_to(context, runs * timing.fetches.size() * fetch_transfers);
    };
    std::uint64_t runs = 0;
    for (std::size_t i = 0; i < sites.size(); ++i) {
      runs += std::exchange(tally.edges[i], 0);
      if (sites[i].instruction != nullptr) context.instructions += runs;
      charge(*sites[i].timing, i + 1 < sites.size() ? runs : runs - tally.taken);
    }
    charge(*taken_timing, std::exchange(tally.taken, 0));
  }
}

}  // namespace eccvp::engine
