#include "eccvp/models/common/ledger.hpp"

namespace eccvp {

Ledger::Ledger() {
  contexts_.emplace_back().counts.resize(1);
  switch_to(root());
}

Counter Ledger::counter(const std::string& component, const std::string& event) {
  const auto [entry, added] = ids_.try_emplace({component, event}, ids_.size() + 1);
  if (added) {
    for (Context& context : contexts_) context.counts.push_back(0);
  }
  return {this, entry->second};
}

std::vector<std::pair<std::string, std::string>> Ledger::events() const {
  std::vector<std::pair<std::string, std::string>> names;
  names.reserve(ids_.size());
  for (const auto& [name, id] : ids_) names.push_back(name);
  return names;
}

Context& Ledger::add_context(Context* parent, Address function) {
  Context& context = contexts_.emplace_back();
  context.index = contexts_.size() - 1;
  context.parent = parent;
  context.task = parent != nullptr ? parent->task : 0;
  context.function = function;
  context.counts.resize(contexts_.front().counts.size());
  note_change(context);
  if (on_new_context) on_new_context(context);
  return context;
}

void Ledger::list_as_changed(Context& context) {
  context.changed = true;
  changed_.push_back(context.index);
}

void Ledger::ChangeList::add(std::size_t index) {
  if (index >= has.size()) has.resize(index + 1);
  if (!has[index]) indices.push_back(index);
  has[index] = true;
}

void Ledger::hand_out_changes() {
  for (const std::weak_ptr<ChangeList>& reader : readers_) {
    const std::shared_ptr<ChangeList> list = reader.lock();
    for (std::size_t i = 0; list && i < changed_.size(); ++i) list->add(changed_[i]);
  }
  for (const std::size_t index : changed_) contexts_[index].changed = false;
  changed_.clear();
  note_change(*current_);
}

void Ledger::accumulate(const Context& context, Activity& sum) const {
  for (const auto& [name, id] : ids_) {
    if (context.counts[id] != 0) sum[name.first][name.second] += context.counts[id];
  }
}

Activity Ledger::activity(const Context& context) const {
  Activity sum;
  accumulate(context, sum);
  return sum;
}

Activity Ledger::measured_activity() const {
  Activity sum;
  for (const Context& context : contexts_) {
    if (context.measured) accumulate(context, sum);
  }
  return sum;
}

Activity Ledger::total_activity() const {
  Activity sum;
  for (const auto& [name, id] : ids_) {  // by counter, as a power trace asks often
    std::uint64_t count = 0;
    for (const Context& context : contexts_) count += context.counts[id];
    if (count != 0) sum[name.first][name.second] = count;
  }
  return sum;
}

}  // namespace eccvp
