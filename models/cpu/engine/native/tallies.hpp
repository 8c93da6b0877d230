#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "eccvp/models/cpu/engine/native/exchange.hpp"
#include "eccvp/models/cpu/engine/native/route.hpp"

namespace eccvp::engine::native {

/// How often native code has taken each route, in each calling context.
///
/// A context's row has a place for each route of its own function, so the rows grow with the program and not with its
/// square. Place 0 names that function in its lower half, and again in its upper if the context began at its start.
///
/// A tally counts from `none`, so its first increment carries. Native code then lists it in the exchange, and settling
/// costs no more than what has run.
class Tallies {
 public:
  static constexpr std::uint64_t none = ~0ULL;

  Tallies(const Accounts& accounts, Exchange& exchange) : accounts_(accounts), exchange_(exchange) {}

  /// Returns its place, which is the one after the last. It may drop rows.
  std::size_t add(Address owner, const Route& route);

  /// The place at which rows have the context that a call of this site leads to, or `none` while the call tracker would
  /// have more to do than to count it. It may drop rows.
  std::size_t add_callee(Address owner, const Site& entry);

  /// Fills that place in a context's row, if it can be filled by now. Returns whether that is new.
  bool find_callee(Context& context, std::size_t place);

  /// It may drop the other rows.
  std::uint64_t* row_of(Context& context) { return context.tallies != nullptr ? context.tallies : open(context); }

  /// A row's own context, or for any other place than 0 that of a callee.
  static Context& context_in(const std::uint64_t* row, std::size_t callee = 0) {
    return *reinterpret_cast<Context*>(row[callee != 0 ? callee : std::size_t{context_place}]);
  }

  /// Moves all counts into the ledger.
  void settle();

  /// These settle first. The second also forgets every route.
  void drop_rows();
  void clear();

  /// Those that native code has run, up to the last `settle()`.
  std::uint64_t instructions() const { return instructions_; }

 private:
  /// What one run of a route counts in the row's own context, or in one call of another.
  struct Share {
    std::size_t callee;  ///< As a stretch has it.
    Address site;        ///< Of the call.
    std::uint64_t instructions = 0;
    Cycles cycles = 0;
    bool uses_lines = false;  ///< Then only its `LineReplay` knows how long each call took.
    std::vector<std::pair<Counter, std::uint64_t>> counts{};
  };

  struct Tallied {
    Route route;                  ///< Empty for the place of a callee,
    Address entry = 0;            ///< which begins here,
    Address owner = no_function;  ///< in this function.
    std::vector<Share> shares{};  ///< They are worked out when the route has first been taken.
  };

  /// The first places of a row.
  enum Place : std::uint8_t { owners, context_place, function_place, first_route };

  struct Function {
    std::vector<Tallied> routes;
    std::unordered_map<Address, std::size_t> callees;
    std::size_t places = 8;
    std::vector<std::vector<std::uint64_t>> rows;

    Tallied& at(std::size_t place) { return routes[place - first_route]; }
  };

  std::uint64_t* open(Context& context);
  void drop_rows(Function& function);
  std::size_t add(Function& function, Tallied tallied);
  static std::uint64_t callee_of(Context& caller, const Tallied& callee);
  void itemise(Tallied& tallied) const;
  void charge(const std::uint64_t* row, Tallied& tallied, std::uint64_t runs);

  const Accounts& accounts_;
  Exchange& exchange_;
  std::unordered_map<Address, Function> functions_;
  std::size_t places_ = 0;                        ///< In all rows.
  std::unique_ptr<Exchange::Touched[]> touched_;  // NOLINT(*-avoid-c-arrays): its pages are mostly never used
  std::size_t most_touched_ = 0;
  std::uint64_t instructions_ = 0;
};

}  // namespace eccvp::engine::native
