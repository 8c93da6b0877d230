#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <utility>

#include "eccvp/models/common/board.hpp"
#include "eccvp/models/cpu/engine/marks.hpp"

namespace eccvp::engine {

/// Finds the calling context that a call leads to, and grows the ledger's tree of them.
///
/// Recursion folds into the earlier call. In a program with very many contexts, deep callees are merged, and hang
/// under a caller further up. Neither changes a context's function, task or regions, so the sums over those hold.
class ContextTree {
 public:
  enum class Way : std::uint8_t {
    call,
    interrupt,
    inner,  ///< By a jump into the middle of a function, which is no call of it and begins none of its regions.
  };

  ContextTree(Board& board, const Marks& marks, bool has_link_register)
      : board_(board), marks_(marks), has_link_register_(has_link_register) {}

  /// Starts over with the marks as they are now.
  void reset() { measures_all_ = !marks_.has_measured_region(); }

  /// Null for a call that is only a far jump within its function, as Thumb's `bl` may be.
  Context* callee(Context& caller, Address entry, Way way) {
    const std::uint64_t key = std::uint64_t{static_cast<std::uint8_t>(way)} << 32 | entry;
    const Callee* known = slot_of(caller, key);
    return known != nullptr && known->first == key ? known->second : add_callee(caller, entry, way, key);
  }

  /// The same for a call, but also null if the caller has not made it before.
  [[gnu::always_inline]] static Context* known_callee(Context& caller, Address entry) {
    const Callee* known = slot_of(caller, entry);
    return known != nullptr ? known->second : nullptr;
  }

  /// The same function in the same place, but inside these regions.
  Context& within(Context& context, RegionSet regions);

  void set_regions(Context& context, RegionSet regions) const {
    context.regions = regions;
    context.measured = measures_all_ || (regions & measured_region) != 0;
  }

 private:
  using Callee = std::pair<std::uint64_t, Context*>;
  static constexpr Callee no_callee{~0ULL, nullptr};

  /// The slot that has a key, or would get it. Null while there are none.
  [[gnu::always_inline]] static Callee* slot_of(Context& caller, std::uint64_t key) {
    if (caller.callees.empty()) return nullptr;
    for (std::size_t i = static_cast<std::uint32_t>(key * 0x9E3779B1) >> 12;; ++i) {
      Callee& slot = caller.callees[i & (caller.callees.size() - 1)];
      if (__builtin_expect(slot.first == key, 1)) return &slot;
      if (slot.first == no_callee.first) return &slot;
    }
  }

  Context* add_callee(Context& caller, Address entry, Way way, std::uint64_t key);
  Context* find_or_make(Context& caller, Address entry, Way way);
  Context& merging_point(Context& caller) const;

  Board& board_;
  const Marks& marks_;
  bool has_link_register_;
  bool measures_all_ = true;
  bool merging_ = false;

  /// By parent, task, function, whether an interrupt entered it, and regions.
  std::map<std::tuple<const Context*, std::size_t, Address, bool, RegionSet>, Context*> siblings_;
};

}  // namespace eccvp::engine
