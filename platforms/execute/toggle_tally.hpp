#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "eccvp/models/common/ledger.hpp"
#include "eccvp/platforms/execute/toggle_events.hpp"

namespace eccvp {

/// Weighted sums of toggles, for each class of instructions in each calling context, and the estimate that they give.
///
/// The ledger knows exactly how many instructions of a class a context has run, so only their mean toggles are
/// estimated. An instruction's weight is the number that it stands for. Where all have a weight of 1, nothing is
/// estimated.
class ToggleTally {
 public:
  /// The sum of the weights, and then a sum for each slot of the class.
  using Row = std::vector<std::uint64_t>;
  static constexpr std::size_t first_slot = 1;

  /// A function's own sample is joined by this many instructions with the whole run's means, so that one or two odd
  /// ones do not speak for it.
  static constexpr double borrowed_instructions = 2;

  struct Class {
    Counter instructions;
    std::vector<std::size_t> events = {};  ///< by slot
  };

  /// Contexts of the same function share their means.
  static Address function_of(const Context& context) {
    return context.owner != no_function ? context.owner : context.function;
  }

  ToggleTally(Ledger& ledger, std::string processor) : ledger_(ledger), processor_(std::move(processor)) {}

  /// Returns its number.
  std::size_t add_class(const std::string& name);
  /// Returns its place in the class's rows. Slots of the same name add up to one event.
  std::size_t add_slot(std::size_t class_number, const std::string& component, const std::string& event);

  /// It holds until a slot or a row is added.
  Row& row(const Context& context, std::size_t class_number) {
    ++revision_;
    const bool is_whole = sample(context, class_number).size() == classes_[class_number].events.size();
    return is_whole ? contexts_[context.index][class_number] : make_row(context, class_number);
  }

  /// It changes whenever a class is added, or a row may have changed.
  std::uint64_t revision() const { return revision_; }

  const std::vector<Class>& classes() const { return classes_; }
  /// Each a component and an event of it.
  const std::vector<std::pair<std::string, std::string>>& events() const { return events_; }
  /// Empty where nothing has been counted.
  const Row& sample(const Context& context, std::size_t class_number) const {
    const bool is_there = context.index < contexts_.size() && class_number < contexts_[context.index].size();
    return is_there ? contexts_[context.index][class_number] : no_row_;
  }

  /// For a settled ledger.
  ToggleCounts estimate() const;

 private:
  using Means = std::vector<double>;

  /// For each class, the sums of some contexts.
  using Rows = std::vector<Row>;

  Row& make_row(const Context& context, std::size_t class_number);
  void add_rows(Rows& sum, const Rows& more) const;
  Means overall_means(const Row& row, const Class& of) const;

  Ledger& ledger_;
  std::string processor_;
  std::vector<std::pair<std::string, std::string>> events_;
  std::map<std::pair<std::string, std::string>, std::size_t> event_numbers_;
  std::vector<Class> classes_;
  std::vector<Rows> contexts_;
  Row no_row_;
  std::uint64_t revision_ = 0;
};

}  // namespace eccvp
