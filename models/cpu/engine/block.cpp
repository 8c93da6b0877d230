#include "eccvp/models/cpu/engine/block.hpp"

#include <algorithm>
#include <utility>

#include <boost/container/small_vector.hpp>

#include "eccvp/models/cpu/engine/custom_units.hpp"

namespace eccvp::engine {

Accounts::Accounts(Ledger& books, const std::string& component, TimingTable table)
    : ledger(books),
      timings(std::move(table)),
      stall_cycles(ledger.counter(component, "stall_cycles")),
      sleep_cycles(ledger.counter(component, "sleep_cycles")),
      component_(component) {
  count_new_classes();
}

void Accounts::append(const TimingTable& more) {
  timings.append(more);
  count_new_classes();
}

void Accounts::count_new_classes() {
  for (std::size_t id = classes.size(); id < timings.size(); ++id) {
    const std::string& name = timings[id].name;
    classes.push_back(name.empty() ? ClassCounters{ledger.discard(), ledger.discard()}  // a row this variant lacks
                                   : ClassCounters{ledger.counter(component_, "instructions." + name),
                                                   ledger.counter(component_, "cycles." + name)});
  }
}

void Accounts::settle() {
  for (const auto& [block, context] : open_tallies) block->settle(*context, *this);
  open_tallies.clear();
}

Counter BasicBlock::executions_of(const Instruction& added) { return added.custom->executions; }

std::vector<Tally>::iterator BasicBlock::tally_of(const Context& context) {
  return std::partition_point(tallies.begin(), tallies.end(),
                              [&](const Tally& each) { return each.context->index < context.index; });
}

std::int64_t* BasicBlock::edges_in(Context& context, Accounts& accounts) {
  auto tally = tally_of(context);
  if (tally == tallies.end() || tally->context != &context) {
    tally = tallies.insert(tally, {&context, std::vector<std::int64_t>(Tally::first_site + sites.size())});
  }
  if (!std::exchange(tally->open, true)) accounts.open_tallies.emplace_back(this, &context);
  return tally->edges.data();
}

/// A long block has few classes, so its runs are summed by class before they are itemised.
[[gnu::flatten]] void BasicBlock::settle(Context& context, Accounts& accounts) {
  Tally& tally = *tally_of(context);
  const auto charge = [&](const Site& site, const Timing& timing, std::uint64_t runs) {
    itemise(site, timing, accounts,
            [&](Counter counter, std::uint64_t each) { counter.add_unnoted(context, runs * each); });
  };
  boost::container::small_vector<std::pair<const Site*, const Timing*>, 16> classes;
  std::uint64_t instructions = 0;
  const auto add = [&](const Site& site, const Timing& timing, std::uint64_t runs) {
    if (runs == 0) return;
    const std::uint64_t executed = site.instruction != nullptr ? runs : 0;
    instructions += executed;
    if (accounts.profiler != nullptr) accounts.profiler->spend(context, site.pc(), runs * cycles_of(timing), executed);
    if (site.instruction != nullptr && site.instruction->custom != nullptr) return charge(site, timing, runs);
    std::uint64_t& unsettled = accounts.of(timing).unsettled;
    if (unsettled == 0) classes.emplace_back(&site, &timing);
    unsettled += runs;
  };
  const std::uint64_t taken = std::exchange(tally.edges[Tally::taken], 0);
  std::int64_t* edge = &tally.edges[Tally::first_site];
  std::uint64_t runs = 0;
  for (const Site& site : sites) {
    runs += std::exchange(*edge++, 0);
    add(site, *site.timing, &site != &sites.back() ? runs : runs - taken);
    site.context = nullptr;  // so that the next entry opens the tally again
  }
  add(sites.back(), *taken_timing, taken);
  for (const auto& [site, timing] : classes) charge(*site, *timing, std::exchange(accounts.of(*timing).unsettled, 0));
  context.instructions += instructions;
  tally.open = false;
  accounts.ledger.note_change(context);
}

}  // namespace eccvp::engine
