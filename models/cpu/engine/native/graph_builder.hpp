#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "eccvp/models/cpu/engine/address_space.hpp"
#include "eccvp/models/cpu/engine/native/recording.hpp"
#include "eccvp/models/cpu/engine/native/surroundings.hpp"

namespace eccvp::engine::native {

/// Takes down what instructions do, just before they are executed.
///
/// The values that they would meet now are the guide: an access is expected in the memory that it would hit now. Each
/// such expectation becomes a guard. Whatever cannot be guarded or done inline throws a `Refusal`.
///
/// graph_builder.cpp has segments, the core's state and guards. Its siblings are named for the rest.
class GraphBuilder {
 public:
  static constexpr std::size_t largest_state = 512;

  explicit GraphBuilder(const Surroundings& surroundings)
      : surroundings_(surroundings), cells_(largest_state + surroundings.custom_state->size()) {}

  // A trace is `begin()`, and then for each segment `begin_segment()`, `next()` before each instruction, and
  // `end_segment()`.

  void begin();
  void begin_segment(const Site& first);
  void next(const Site& site);
  /// The segment so far. Its ways are set, and its onward way is the one that it would take now.
  Segment& find_ways();
  /// After the ways of a branch, the segment goes through each arm's instructions, with `next_in_arm()` before each,
  /// and then on from where they meet.
  void begin_fork();
  void next_in_arm(bool taken, const Site& site);
  void join(const Site& first);
  /// After the ways of a call, the segment goes on through the callee's stretches, the last of which returns; or
  /// after those of a jump, through a helper that jumps back. `place` is `Stretch::callee`.
  void enter_callee(std::size_t place);
  void continue_segment(const Site& first);
  /// Before the ways of that return. It must lead into the caller, if not to `return_to`.
  void leave_callee(Address return_to, Address caller);
  void end_segment(bool ends_trace);
  const Recording& recording() const { return recording_; }

  /// Whether the last instruction has used a device, so that the segment must end with it.
  bool has_used_device() const { return used_device_; }

  /// The instruction that is being recorded.
  const Site& site() const { return *site_; }

  /// A part of the core's state.
  Term get(const void* place, unsigned bytes, std::uint64_t most);
  void set(const void* place, unsigned bytes, std::uint64_t most, Term value);

  /// The term's present value, to which the translation is then held.
  std::uint64_t assume(Term term);

  Term load(std::size_t space, Term address, unsigned bytes);
  void store(std::size_t space, Term address, unsigned bytes, Term value);
  Term load_latched(std::size_t space, Term address, unsigned bytes);
  void store_latched(std::size_t space, Term address, unsigned bytes, Term value);

  /// The stack's extent only grows, and soon stops. So native code checks it, and leaves growing it to the handlers.
  void keep_within_stack(Term sp);

  /// The same for a value that may be another stack's, or that still lacks its second half.
  void write_stack_pointer(Term sp);

  /// Whether this instruction holds interrupts off until after the next. That matters only if one is requested.
  void hold_interrupts(Term holds);

  void branch(Term taken, Term target);

 private:
  struct Cell {
    bool used = false;
    std::uint8_t bytes = 0;
    NodeId first = 0;  ///< Its value at entry, if that is read.
    NodeId position = 0;
    Term value;
    std::optional<Term> stored;  ///< What its place holds, if that is known.
  };

  /// The bytes that stores reach from one base, which must miss the unwritten part of a heap.
  struct HeapStores {
    const Heap* heap;
    Term base;
    std::int64_t first;
    std::int64_t past;
    bool guarded = false;
  };

  struct Sum {
    Term base;
    std::int64_t offset;
  };

  struct Interval {
    Term term;
    std::int64_t least;
    std::int64_t most;
    bool guarded = false;
  };

  /// Bytes of the host's memory, and what they hold.
  struct Span {
    std::uint64_t begin;
    std::uint64_t end;
    Term value;

    bool overlaps(const Span& other) const { return begin < other.end && other.begin < end; }
  };

  /// Where an access goes: to `host` plus `index`, which is somewhere in `reach`.
  struct Place {
    std::uint64_t host;
    Term index;
    unsigned bytes;
    Span reach;
    bool constant = false;  ///< Whether its memory never changes.
  };

  Segment& segment() { return recording_.segments.back(); }
  Fork& fork() { return recording_.forks.back(); }
  Stretch& stretch() { return (arm_ ? fork().arms[*arm_] : recording_.stretches).back(); }
  Term in_this_arm(Term value, Term otherwise);
  void begin_stretch(const Site& first);
  void end_stretch();
  Term stack_depth();
  Term depth_of(Term sp) const;
  Term frame_floor();
  Cell& cell_at(const void* place, unsigned bytes);
  Term entry_value(const void* place, unsigned bytes, std::uint64_t most);
  Term limit_at(const void* place, unsigned bytes, std::uint64_t most);
  Term straddles_at(Term target);
  void guard_addresses();
  void commit_cells(bool all);
  void expect_checkable(Term term) const;
  void require(Term condition);
  Sum split(Term address);
  void confine(const Sum& sum, std::int64_t least, std::int64_t most);
  void use_lines(FlashLines& lines);
  const Address* note(Term value);
  void note_in_lines(MemoryAccess& access, const Grant& grant, Term address);
  Place locate(AccessKind kind, std::size_t space, Term address, unsigned bytes);
  Place place_in(std::size_t space, AccessKind kind, Term address, unsigned bytes);
  void keep_out_of_heaps(std::size_t space, const FastWindow& window, const Sum& sum, unsigned bytes);
  static Place fixed_place(const void* host, unsigned bytes);
  Term read(const Place& place);
  void write(const Place& place, Term value);
  void put(const void* place, unsigned bytes, Term value);
  void call(std::uint64_t function, const void* argument, Cycles cycle);
  std::optional<Term> device_at(std::size_t space, Term address, unsigned bytes);
  void use_device(Callbacks::DeviceCall function, Term target, unsigned bytes);
  Term read_device(Term target, unsigned bytes);
  void write_device(Term target, unsigned bytes, Term value);
  void expect_device_was_quiet();
  const Latch* latch_at(std::size_t space, Term address, unsigned bytes);
  Cycles take_access_cycle();

  Surroundings surroundings_;
  Recording recording_;
  Graph& graph_ = recording_.graph;
  Cycles elapsed_ = 0;  ///< In the stretches before this one, if no fork is taken.
  const Site* site_ = nullptr;
  unsigned accesses_ = 0;    ///< By this instruction.
  Term taken_;               ///< Whether it jumps,
  Term target_;              ///< and where.
  std::optional<bool> arm_;  ///< Within a fork: whether this is the arm of its being taken.
  std::size_t callee_ = 0;
  Term depth_at_call_;
  bool holds_interrupts_ = false;
  bool half_a_stack_pointer_ = false;

  std::vector<Cell> cells_;  ///< By offset in the core's state, and from `largest_state` on in its units'.
  std::vector<std::size_t> used_cells_;
  std::vector<NodeId> required_;
  std::vector<NodeId> limits_;
  std::vector<Interval> bases_;   ///< What each base of addresses must lie in.
  std::vector<Interval> stacks_;  ///< The offsets that the stack pointer has had from each base.
  std::vector<HeapStores> heap_stores_;
  std::vector<std::pair<Place, Term>> known_;  ///< What was stored, or read from a fixed address, and is still there.
  std::vector<Span> written_;                  ///< Whatever a store of this segment may have reached.
  std::vector<Span> sampled_;                  ///< What the stores would do now.

  Term start_;  ///< What `elapsed_` counts from, once it is needed. A fork moves it, at the end of its segment.
  bool needs_time_ = false;
  bool forked_ = false;  ///< In this segment.
  bool used_device_ = false;
  std::vector<const Cycles*> awaited_;
  NodeId first_call_ = 0;  ///< In this segment.
  Cycles triggers_done_ = 0;

  std::array<Address, 64> noted_{};  ///< For `LineReplay`: where native code has read, and which arms it took.
  std::size_t notes_ = 0;
};

}  // namespace eccvp::engine::native
