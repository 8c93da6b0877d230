#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "eccvp/models/common/cycles.hpp"

namespace eccvp {

/// How often each event happened, by component and then by event. Events that never happened are left out.
using Activity = std::map<std::string, std::map<std::string, std::uint64_t>>;

/// Stands for a function's address where the code has no symbol.
inline constexpr Address no_function = ~Address{0};

/// Regions of a program, a bit each. The first is the one that is measured in full detail.
using RegionSet = std::uint64_t;
inline constexpr RegionSet measured_region = 1;
inline constexpr unsigned most_regions = 64;

/// A function, as reached through one chain of calls. Its figures are its own: they leave out its callees'.
struct Context {
  std::size_t index = 0;        ///< Its place in `Ledger::contexts()`, where a parent comes before its children.
  Context* parent = nullptr;    ///< Null at the root of a task.
  Address function = 0;         ///< The address at which it was entered.
  Address owner = no_function;  ///< Where the function begins that holds this address, and all of the context's code.
  std::size_t task = 0;         ///< Its place in `Ledger::tasks`.
  RegionSet regions = 0;        ///< Those that it lies inside.
  bool measured = false;        ///< Whether it lies inside the measured region, or the whole run is measured.
  bool interrupt = false;       ///< Whether an interrupt entered it, rather than its parent.

  std::uint64_t calls = 0;
  std::uint64_t instructions = 0;
  Cycles cycles = 0;
  Cycles shortest_call = never;  ///< Over the calls that have returned, callees included.
  Cycles longest_call = 0;
  Address heap_bytes = 0;  ///< By how much it has made a heap grow.

  std::vector<std::uint64_t> counts;  ///< By counter; `Ledger::activity()` names them.
  bool changed = false;               ///< Whether the ledger has noted a change that it has yet to hand out.

  // For the processor alone.
  std::vector<std::pair<std::uint64_t, Context*>> callees;  ///< Where each call leads, as a hash table.
  std::size_t callee_count = 0;
  std::uint64_t* tallies = nullptr;  ///< Where native code counts what it runs here.
};

/// The extremes of a stack pointer.
struct StackExtent {
  Address lowest = 0;
  Address highest = 0;

  Address bytes() const { return highest - lowest; }
};

/// A stack, and the program that runs on it. The first task is the one from reset.
struct Task {
  Address entry = 0;  ///< Its first function, or `no_function` before it has reached one.
  StackExtent stack;
  const Context* context = nullptr;  ///< Where it is now.
};

/// What contexts do not tell of a region. Its passes are timed without the cycles of other tasks.
struct Region {
  std::uint64_t calls = 0;
  Cycles shortest_call = never;
  Cycles longest_call = 0;
  Address stack_bytes = 0;  ///< The most that it has added to its task's stack.
};

/// RAM that static data leaves free. A heap grows into it from the start, and the first task's stack from the end.
struct Heap {
  std::size_t space;
  Address begin;
  std::uint64_t end;       ///< Past the highest byte that was written other than as stack.
  std::uint64_t limit;     ///< Nothing has been written from `end` up to here.
  std::uint64_t room = 0;  ///< What was left between the two when the heap last grew.
};

class Ledger;

/// One kind of event in one component. Counting charges the calling context that the processor is in.
class Counter {
 public:
  void add(std::uint64_t count = 1) const;
  void add_to(Context& context, std::uint64_t count) const;
  std::uint64_t in(const Context& context) const { return context.counts[id_]; }

  /// For many counts in one context, whose change the caller notes once.
  void add_unnoted(Context& context, std::uint64_t count) const { context.counts[id_] += count; }

  bool operator==(const Counter& other) const { return id_ == other.id_; }

 private:
  friend class Ledger;
  Counter(Ledger* ledger, std::size_t id) : ledger_(ledger), id_(id) {}

  Ledger* ledger_;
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
  Counter discard() { return {this, 0}; }

  /// Every (component, event) that has a counter, whether or not it happened.
  std::vector<std::pair<std::string, std::string>> events() const;

  const std::deque<Context>& contexts() const { return contexts_; }
  Context& context(std::size_t index) {
    note_change(contexts_[index]);
    return contexts_[index];
  }
  Context& root() { return context(0); }
  Context& current() const { return *current_; }

  Context& add_context(Context* parent, Address function);

  void switch_to(Context& context) {
    switch_unnoted(context);
    note_change(context);
  }

  /// The caller notes the change later.
  void switch_unnoted(Context& context) { current_ = &context; }

  /// For `ContextChanges`. A context that is current, or counted in, or asked for by its index, is noted without it.
  void note_change(Context& context) {
    if (__builtin_expect(!context.changed, 0)) list_as_changed(context);
  }

  /// These are complete only after the processor's `settle()`.
  Activity activity(const Context& context) const;
  Activity measured_activity() const;
  Activity total_activity() const;

  /// Hears of each new context, of which only the place, the task and the function are set by then.
  std::function<void(const Context&)> on_new_context;

  std::vector<Task> tasks{1};
  std::array<Region, most_regions> regions;
  std::deque<Heap> heaps;

 private:
  friend class Counter;
  friend class ContextChanges;

  /// What one reader has yet to take.
  struct ChangeList {
    std::vector<std::size_t> indices;
    std::vector<bool> has;

    void add(std::size_t index);
  };

  void hand_out_changes();
  void list_as_changed(Context& context);
  void accumulate(const Context& context, Activity& sum) const;

  Context* current_ = nullptr;
  std::deque<Context> contexts_;
  std::map<std::pair<std::string, std::string>, std::size_t> ids_;
  std::vector<std::size_t> changed_;
  std::vector<std::weak_ptr<ChangeList>> readers_;
};

inline void Counter::add(std::uint64_t count) const { add_unnoted(*ledger_->current_, count); }

inline void Counter::add_to(Context& context, std::uint64_t count) const {
  add_unnoted(context, count);
  ledger_->note_change(context);
}

}  // namespace eccvp
