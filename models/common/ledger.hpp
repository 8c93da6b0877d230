#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "eccvp/models/common/cycles.hpp"

namespace eccvp {

/// How often each event happened, by component and then by event. Events that never happened are left out.
using Activity = std::map<std::string, std::map<std::string, std::uint64_t>>;

/// A function, as reached through one chain of calls. Its figures are its own: they leave out its callees'.
struct Context {
  std::size_t index = 0;      ///< Its place in `Ledger::contexts()`, where a parent comes before its children.
  Context* parent = nullptr;  ///< Null for the root, which is the code that runs from reset.
  Address function = 0;       ///< The address at which it was entered.
  bool measured = false;      ///< Whether it lies inside the measured region.
  bool interrupt = false;     ///< Whether an interrupt entered it, rather than its parent.

  std::uint64_t calls = 0;
  std::uint64_t instructions = 0;
  Cycles cycles = 0;
  Cycles shortest_call = never;  ///< Over the calls that have returned, callees included.
  Cycles longest_call = 0;

  std::vector<std::uint64_t> counts;                  ///< By counter; `Ledger::activity()` names them.
  std::vector<std::pair<Address, Context*>> callees;  ///< Where each call leads: a child or, in recursion, an ancestor.
};

class Ledger;

/// One kind of event in one component. Counting charges the calling context that the processor is in.
class Counter {
 public:
  void add(std::uint64_t count = 1) const { (*row_)[id_] += count; }
  void add_to(Context& context, std::uint64_t count) const { context.counts[id_] += count; }

 private:
  friend class Ledger;
  Counter(std::uint64_t* const* row, std::size_t id) : row_(row), id_(id) {}

  std::uint64_t* const* row_;
  std::size_t id_;
};

/// All that a platform has counted, by calling context. Models count here; a technology prices the counts later.
///
/// A device counts work when an access starts it, or when an access finds it done. Both are moments that do not depend
/// on the quantum, so neither does the context that is charged.
class Ledger {
 public:
  Ledger();
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  /// Asking twice for the same event gives the same counter.
  Counter counter(const std::string& component, const std::string& event);

  /// A counter that no result shows, for accesses to a memory that keeps no counts.
  Counter discard() { return {&row_, 0}; }

  /// Every (component, event) that has a counter, whether or not it happened.
  std::vector<std::pair<std::string, std::string>> events() const;

  const std::deque<Context>& contexts() const { return contexts_; }
  Context& root() { return contexts_.front(); }
  Context& current() const { return *current_; }

  Context& add_context(Context& parent, Address function);

  void switch_to(Context& context) {
    current_ = &context;
    row_ = context.counts.data();
  }

  /// These are complete only after the processor's `settle()`.
  Activity activity(const Context& context) const;
  Activity measured_activity() const;
  Activity total_activity() const;

 private:
  void accumulate(const Context& context, Activity& sum) const;

  std::uint64_t* row_ = nullptr;
  Context* current_ = nullptr;
  std::deque<Context> contexts_;
  std::map<std::pair<std::string, std::string>, std::size_t> ids_;
};

}  // namespace eccvp
