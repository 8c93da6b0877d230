#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "eccvp/platforms/cost/result.hpp"
#include "eccvp/platforms/execute/toggle_tally.hpp"

namespace eccvp {

/// What one event costs, and which of a chip's components pays.
struct EventPrice {
  /// Nothing for a component that is not priced, such as the bus.
  static std::optional<EventPrice> in(const std::vector<ComponentCost>& chip, const std::string& component,
                                      const std::string& event);

  std::size_t component;
  Figure joules;
};

/// Prices the toggles of a run as it goes. Instructions that were all counted cost what they toggled; any others cost
/// the mean of those of their class that have so far been sampled in their function.
class ToggleMeter {
 public:
  /// Both must outlive it.
  ToggleMeter(const ToggleTally& tally, const std::vector<ComponentCost>& chip)
      : tally_(tally), chip_(chip), spent_j_(chip.size()) {}

  /// Call it when the chip's prices have changed.
  void forget_prices() { prices_.clear(); }

  /// Prices what the context has done since the last call.
  void add(const Context& context);

  /// Moves all that was added into each component's energy.
  void pay(std::vector<Figure>& components_j);

 private:
  /// Of sampled instructions, each times its weight.
  struct Sum {
    void add(const Sum& more);

    double weight = 0;
    std::vector<double> components_j;
  };

  /// One class in one context.
  struct Account {
    Counter instructions;
    std::uint64_t paid = 0;            ///< of those
    std::vector<double> means_j = {};  ///< by component, up to the last that pays anything
    ToggleTally::Row row = {0};        ///< as it was when last priced
  };

  /// Most windows have no new sample, and use its means as they are.
  struct ContextState {
    std::vector<Account> classes;
    std::vector<Sum>* function = nullptr;
    std::uint64_t tally_revision = 0, sums_revision = 0;
  };

  void take_in_sample(const Context& context, ContextState& state);
  void price_fresh(const ToggleTally::Row& row, Account& account, const ToggleTally::Class& of);
  void find_means(ContextState& state) const;
  void spend(const std::vector<double>& components_j, double times);

  const ToggleTally& tally_;
  const std::vector<ComponentCost>& chip_;
  std::vector<std::optional<EventPrice>> prices_;  // by the tally's events
  std::vector<ContextState> contexts_;
  std::unordered_map<Address, std::vector<Sum>> functions_;  // and then by class
  std::vector<Sum> overall_;                                 // by class
  std::uint64_t sums_revision_ = 0;
  Sum fresh_;

  // Since the last payment
  std::vector<double> spent_j_;  // by component
  std::vector<EventPrice> unknown_;
};

}  // namespace eccvp
