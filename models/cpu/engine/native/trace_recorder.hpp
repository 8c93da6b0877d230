#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "eccvp/models/cpu/engine/block_cache.hpp"
#include "eccvp/models/cpu/engine/native/graph_builder.hpp"
#include "eccvp/models/cpu/engine/native/tallies.hpp"

namespace eccvp::engine::native {

/// Chooses a trace: the blocks of one function that the program is about to go through, by the values that it has now,
/// with those of its callees that have no branch, and both ways of a branch that only skips a little.
class TraceRecorder {
 public:
  TraceRecorder(const Surroundings& surroundings, BlockCache& cache, Tallies& tallies)
      : engine_(*surroundings.engine), cache_(cache), tallies_(tallies), builder_(surroundings), probe_(surroundings) {}

  /// From the site that is about to be executed, up to an instruction that is refused at the latest. Null if that
  /// leaves too little. Only a bold one goes through calls and forks.
  const Recording* record(const Site& head, bool is_bold);

 private:
  using Sites = std::vector<const Site*>;

  /// What lies between a branch and where its ways meet.
  struct Arms {
    std::array<Sites, 2> sites;  ///< By whether it is taken.
    const Site* join;
  };

  void record_at_most(const Site& head);
  void record_rest_of_block(const Site& first);
  void record_instructions(const Site& first, std::size_t count);
  const Site* site_within(const Site& neighbour, Address pc);
  const Site* successor(Segment& segment, const Site& head);

  std::optional<Address> fixed_target(const Site& jump);
  Sites straight_way(const Site& branch, Address pc);
  std::optional<Arms> arms_of(const Segment& segment);
  void record_fork(const Arms& arms);

  Sites straight_callee(const Site& call, const Way& way);
  void record_callee(const Site& call, const Sites& blocks);

  Engine& engine_;
  BlockCache& cache_;
  Tallies& tallies_;
  GraphBuilder builder_;
  GraphBuilder probe_;  ///< For a look at an instruction that may not become part of the trace.
  bool is_bold_ = false;
  std::size_t instructions_ = 0;
  std::size_t most_ = 0;           ///< Instructions.
  const Site* forking_ = nullptr;  ///< The branch whose arms are being recorded,
  Sites unforked_;                 ///< and those whose arms were refused.
};

}  // namespace eccvp::engine::native
