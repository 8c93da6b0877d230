#include "eccvp/platforms/run/toggle_meter.hpp"

#include <algorithm>
#include <utility>

namespace eccvp {

std::optional<EventPrice> EventPrice::in(const std::vector<ComponentCost>& chip, const std::string& component,
                                         const std::string& event) {
  for (std::size_t i = 0; i < chip.size(); ++i) {
    if (chip[i].name == component) return EventPrice{i, chip[i].prices.event_j(event)};
  }
  return std::nullopt;
}

void ToggleMeter::Sum::add(const Sum& more) {
  weight += more.weight;
  components_j.resize(more.components_j.size());
  for (std::size_t i = 0; i < components_j.size(); ++i) components_j[i] += more.components_j[i];
}

void ToggleMeter::price_fresh(const ToggleTally::Row& row, Account& account, const ToggleTally::Class& of) {
  while (prices_.size() < tally_.events().size()) {
    const auto& [component, event] = tally_.events()[prices_.size()];
    prices_.push_back(EventPrice::in(chip_, component, event));
  }
  account.row.resize(row.size());
  fresh_.weight = static_cast<double>(row.front() - account.row.front());
  fresh_.components_j.assign(chip_.size(), 0);
  for (std::size_t slot = ToggleTally::first_slot; slot < row.size(); ++slot) {
    const std::optional<EventPrice>& price = prices_[of.events[slot]];
    if (!price || row[slot] == account.row[slot]) continue;
    const auto toggles = static_cast<double>(row[slot] - account.row[slot]);
    fresh_.components_j[price->component] += price->joules.value.value_or(0) * toggles;
    if (!price->joules.value) unknown_.push_back(*price);
  }
  account.row = row;
}

inline void ToggleMeter::spend(const std::vector<double>& components_j, double times) {
  double* sum = spent_j_.data();
  for (const double joules : components_j) *sum++ += times * joules;
}

void ToggleMeter::take_in_sample(const Context& context, ContextState& state) {
  const std::vector<ToggleTally::Class>& classes = tally_.classes();
  if (state.function == nullptr) state.function = &functions_[ToggleTally::function_of(context)];
  state.function->resize(classes.size());
  overall_.resize(classes.size());
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (i == state.classes.size()) state.classes.push_back({classes[i].instructions});
    Account& account = state.classes[i];
    const std::uint64_t so_far = account.instructions.in(context);
    const ToggleTally::Row& row = tally_.sample(context, i);
    if (so_far <= account.paid || row.empty() || row.front() == account.row.front()) continue;
    price_fresh(row, account, classes[i]);
    (*state.function)[i].add(fresh_);
    overall_[i].add(fresh_);
    ++sums_revision_;
    if (fresh_.weight != static_cast<double>(so_far - account.paid)) continue;
    spend(fresh_.components_j, 1);
    account.paid = so_far;
  }
}

// They are those of ToggleTally::estimate(), which has the reasons.
void ToggleMeter::find_means(ContextState& state) const {
  for (std::size_t i = 0; i < state.classes.size(); ++i) {
    const Sum &function = (*state.function)[i], &overall = overall_[i];
    std::vector<double>& means_j = state.classes[i].means_j;
    means_j = function.components_j;
    if (overall.weight == 0) continue;
    means_j.resize(chip_.size());
    means_j.front() += ToggleTally::borrowed_instructions * overall.components_j.front() / overall.weight;
    while (!means_j.empty() && means_j.back() == 0) means_j.pop_back();
    for (double& mean_j : means_j) mean_j /= function.weight + ToggleTally::borrowed_instructions;
  }
}

void ToggleMeter::add(const Context& context) {
  if (contexts_.size() <= context.index) contexts_.resize(context.index + 1);
  ContextState& state = contexts_[context.index];
  if (std::exchange(state.tally_revision, tally_.revision()) != tally_.revision()) take_in_sample(context, state);
  if (std::exchange(state.sums_revision, sums_revision_) != sums_revision_) find_means(state);
  for (Account& account : state.classes) {
    const auto unpaid = static_cast<std::int64_t>(account.instructions.in(context)-account.paid);
    if (unpaid <= 0) continue;
    account.paid += unpaid;
    spend(account.means_j, static_cast<double>(unpaid));
  }
}

void ToggleMeter::pay(std::vector<Figure>& components_j) {
  for (const EventPrice& price : unknown_) components_j[price.component] += price.joules;
  unknown_.clear();
  for (std::size_t i = 0; i < spent_j_.size(); ++i) {
    const double joules = std::exchange(spent_j_[i], 0);
    if (std::optional<double>& sum = components_j[i].value) *sum += joules;
  }
}

}  // namespace eccvp
