#include "eccvp/platforms/execute/toggle_tally.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace eccvp {
namespace {

const ToggleTally::Row& row_in(const std::vector<ToggleTally::Row>& rows, std::size_t class_number) {
  static const ToggleTally::Row none;
  return class_number < rows.size() ? rows[class_number] : none;
}

double slot_of(const ToggleTally::Row& row, std::size_t slot) {
  return slot < row.size() ? static_cast<double>(row[slot]) : 0;
}

}  // namespace

std::size_t ToggleTally::add_class(const std::string& name) {
  ++revision_;
  classes_.push_back({ledger_.counter(processor_, "instructions." + name), std::vector<std::size_t>(first_slot)});
  return classes_.size() - 1;
}

std::size_t ToggleTally::add_slot(std::size_t class_number, const std::string& component, const std::string& event) {
  const auto [entry, added] = event_numbers_.try_emplace({component, event}, events_.size());
  if (added) events_.push_back(entry->first);
  std::vector<std::size_t>& events = classes_[class_number].events;
  events.push_back(entry->second);
  return events.size() - 1;
}

[[gnu::noinline]] ToggleTally::Row& ToggleTally::make_row(const Context& context, std::size_t class_number) {
  if (contexts_.size() <= context.index) contexts_.resize(context.index + 1);
  Rows& rows = contexts_[context.index];
  if (rows.size() <= class_number) rows.resize(classes_.size());
  Row& found = rows[class_number];
  found.resize(classes_[class_number].events.size());
  return found;
}

void ToggleTally::add_rows(Rows& sum, const Rows& more) const {
  sum.resize(classes_.size());
  for (std::size_t i = 0; i < more.size(); ++i) {
    if (sum[i].size() < more[i].size()) sum[i].resize(more[i].size());
    for (std::size_t slot = 0; slot < more[i].size(); ++slot) sum[i][slot] += more[i][slot];
  }
}

/// Only the processor's: that other functions use a device is no sign that this one does.
ToggleTally::Means ToggleTally::overall_means(const Row& row, const Class& of) const {
  Means means(of.events.size());
  for (std::size_t slot = first_slot; slot < row.size() && row.front() != 0; ++slot) {
    if (events_[of.events[slot]].first == processor_) means[slot] = slot_of(row, slot) / slot_of(row, 0);
  }
  return means;
}

// A context's sample counts for as many instructions as it stands for, and at most for all. The rest get the means of
// their function, over all its contexts.
ToggleCounts ToggleTally::estimate() const {
  Rows overall(classes_.size());
  std::unordered_map<Address, Rows> functions;
  for (std::size_t index = 0; index < contexts_.size(); ++index) {
    if (!contexts_[index].empty()) add_rows(functions[function_of(ledger_.contexts()[index])], contexts_[index]);
  }
  for (const auto& [address, rows] : functions) add_rows(overall, rows);
  std::vector<Means> means;
  for (std::size_t i = 0; i < classes_.size(); ++i) means.push_back(overall_means(overall[i], classes_[i]));

  const Rows nothing;
  ToggleCounts counts;
  std::vector<std::size_t> places(events_.size());
  for (const auto& [name, number] : event_numbers_) {
    places[number] = counts.events.size();
    counts.events.push_back(name);
  }
  for (const Context& context : ledger_.contexts()) {
    const auto function = functions.find(function_of(context));
    Means sums(events_.size());
    for (std::size_t i = 0; i < classes_.size(); ++i) {
      const auto instructions = static_cast<double>(classes_[i].instructions.in(context));
      if (instructions == 0) continue;
      const Row& own = sample(context, i);
      const Row& wider = row_in(function != functions.end() ? function->second : nothing, i);
      const double share = instructions / std::max(instructions, slot_of(own, 0));
      const double rest = std::max(0.0, instructions - slot_of(own, 0)) / (slot_of(wider, 0) + borrowed_instructions);
      for (std::size_t slot = first_slot; slot < classes_[i].events.size(); ++slot) {
        sums[places[classes_[i].events[slot]]] +=
            share * slot_of(own, slot) + rest * (slot_of(wider, slot) + borrowed_instructions * means[i][slot]);
      }
    }
    std::vector<std::uint64_t>& rounded = counts.by_context.emplace_back(sums.size());
    std::transform(sums.begin(), sums.end(), rounded.begin(),
                   [](double sum) { return sum == 0 ? 0 : std::llround(sum); });
  }
  return counts;
}

}  // namespace eccvp
