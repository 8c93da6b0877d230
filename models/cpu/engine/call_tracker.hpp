#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "eccvp/models/common/board.hpp"
#include "eccvp/models/cpu/engine/context_tree.hpp"
#include "eccvp/models/cpu/engine/pinned_memory.hpp"
#include "eccvp/models/cpu/engine/stacks.hpp"

namespace eccvp::engine {

/// Keeps the ledger in the right calling context, with a shadow stack for each task. call_tracker.cpp follows calls,
/// call_tracker_regions.cpp measured regions, and call_tracker_tasks.cpp changes of stack.
///
/// Real code does not pair calls and returns neatly: there are tail calls, helpers that jump back, `longjmp`, calls
/// used as jumps and returns used as jumps. So the addresses decide. Whenever the program is in another function than
/// the context's, the calls whose stack is gone end, and that function goes on or is entered.
class CallTracker {
 public:
  CallTracker(Board& board, const Architecture& architecture, const Marks& marks, PinnedMemory& pinned);

  const Stacks& stacks() const { return stacks_; }

  /// Drops every call, and starts over in the first task.
  void reset(Address pc, Address sp, Cycles now);

  /// Charges the current context with the cycles, and the accesses to pinned memory, since it was last charged.
  [[gnu::always_inline]] void charge(Cycles now) {
    charge_cycles(ledger_.current(), now);
    pinned_.settle();
  }

  /// The same, and brings the ledger's tasks and regions up to date.
  void settle(Cycles now);

  // Calls. `sp` is the stack pointer after the instruction, and before an interrupt's entry.

  void call(Address function, Address return_to, Address sp, Cycles now) {
    if (function == return_to) return;  // an idiom that reserves stack, or reads the PC
    const Depth depth = depth_of(sp) - call_bytes_;
    if (Context* callee = frames_.back().depth < depth ? usual_callee(function) : nullptr) {
      push_call(*callee, return_to, depth, false, now);
    } else {
      unusual_call(function, return_to, depth, now);
    }
  }

  void interrupt(Address handler, Address return_to, Address sp, Cycles now);
  void ret(Address target, Address sp, Cycles now) {
    if (!ret_as_called(target, now)) land(target, marks_.owner_of(target), sp, true, now);
  }

  /// The same, if it is the usual return, which goes where the last call came from.
  bool ret_as_called(Address target, Cycles now) {
    if (frames_.back().return_to != target) return false;
    frames_.back().tail || frames_.back().opens ? end_call_and_tails(now) : pop_plain(now);
    return true;
  }

  /// The context that a call or a jump to a function's start leads to, if it has been made before and changes nothing
  /// else. It stays the same until a reset.
  Context* plain_callee(Address function) const {
    Context* callee = ContextTree::known_callee(ledger_.current(), function);
    return callee != nullptr && callee->regions == ledger_.current().regions ? callee : nullptr;
  }

  // For native code, which keeps `floor` equal to `frame_floor()`. Each makes the usual move or does nothing, and says
  // which; those that go back return the tallies of the context there, and need it to have some. They leave pinned
  // memory alone, and the ledger is to be told of a change in the context that native code ends in.

  [[gnu::always_inline]] bool call_natively(Context& callee, Address return_to, Address sp, Cycles now, Depth& floor) {
    const Depth depth = stacks_.depth_of(sp) - call_bytes_;
    if (depth <= floor || !has_room()) return false;
    floor = depth;
    enter_natively({&callee, return_to, depth + borrowed_.bias, now, false, false, false});
    return true;
  }

  /// A jump to the start of a function.
  [[gnu::always_inline]] bool jump_natively(Context& callee, Address pc, Address sp, Cycles now, Depth floor) {
    const Frame* top = &frames_.back();
    if (stacks_.depth_of(sp) < floor || !has_room()) return false;
    for (const Frame* link = top;; --link) {
      if (link->context->function == pc) return false;
      if (!link->tail) break;
    }
    enter_natively({&callee, top->return_to, top->depth, now, true, false, false});
    return true;
  }

  [[gnu::always_inline]] std::uint64_t* return_natively(Address target, Cycles now, Depth& floor) {
    const Frame& top = frames_.back();
    return top.return_to == target && !top.tail && loaded_at_ == 0 ? leave_natively(now, floor) : nullptr;
  }

  /// From a function that was jumped to, and so from the one that jumped.
  [[gnu::always_inline]] std::uint64_t* return_from_tail_natively(Address target, Cycles now, Depth& floor) {
    const Frame* call = &frames_.back();
    if (call->return_to != target || loaded_at_ != 0) return nullptr;
    for (;; --call) {
      if (call->opens || !call->context->changed || call[-1].context->tallies == nullptr) return nullptr;
      if (!call->tail) break;
    }
    while (&frames_.back() != call) leave_natively(now, floor);
    return leave_natively(now, floor);
  }

  /// Into the middle of the function that has jumped here.
  [[gnu::always_inline]] std::uint64_t* jump_back_natively(Address owner, Address sp, Cycles now, Depth& floor) {
    const Frame* top = &frames_.back();
    const bool goes_back = top->tail && top[-1].context->owner == owner && stacks_.depth_of(sp) > floor;
    return goes_back ? leave_natively(now, floor) : nullptr;
  }

  /// The program is at a mark, or in another function than the context's, however it got there.
  void arrive(Address pc, Address sp, Cycles now);

  /// The same, in a function that is known, at an address with no mark but that of the function's start.
  void arrive_in(Address owner, Address pc, Address sp, Cycles now) { land(pc, owner, sp, false, now); }

  /// Whether the first task is in a function that it only jumped to, with no call waiting for a return.
  bool in_uncalled_function() const {
    const Context& context = ledger_.current();
    return task_ == 0 && frames_.back().return_to == never && (context.owner != no_function || context.regions != 0);
  }

  // Stacks.

  void stack_moved(Address sp) { stacks_.moved(sp); }

  /// Whether loading this value only frees or takes back room in the running function, as an epilogue does.
  bool stays_in_frame(Address sp) const {
    return depth_of(sp) >= frames_.back().depth && stacks_.holds(stacks_.in_use(), stacks_.depth_of(sp));
  }

  /// The least depth, as `Stacks` has it, for which that holds; and a call from beyond it is a usual one, if it is
  /// known. It is out of reach while no call would be.
  Depth frame_floor() const {
    return loaded_at_ != 0 || frames_.size() >= most_frames ? INT64_MAX : floor_of(frames_.back());
  }

  /// The stack pointer was given a value that is no step from its old one. Call it between instructions.
  void stack_loaded(Address from, Address sp, Address pc, Cycles now);

  // For a processor whose handlers have a stack of their own, and return by a sequence.

  /// The handler that was just entered has left its task's stack at `from`, and runs on the one at `sp`.
  void borrow_stack(Address from, Address sp);
  /// The running handler has ended, and another takes its place.
  void chain_handler(Address handler, Cycles now);
  void leave_handler(Address pc, Address sp, Cycles now);

  /// A kernel saves registers beyond where a task's stack was left, without moving the pointer. These are shown the
  /// handler's stores, for as long as they may deepen that stack.
  bool wants_stores() const { return borrowed_.frame != 0 && borrowed_.left_at > saved_beyond_; }
  void stored(Address address, unsigned bytes);

 private:
  /// It keeps a runaway program from filling the host's memory.
  static constexpr std::size_t most_frames = 1 << 16;

  struct Frame {
    Context* context;
    std::uint64_t return_to;
    Depth depth;  ///< The caller's, as it will be again after the return.
    Cycles start;
    bool tail;  ///< Entered by a jump, so it returns together with the frame below.
    bool interrupt;
    bool opens;  ///< Whether any region has begun in it.
  };

  struct OpenRegion {
    unsigned number;
    std::size_t frame;
    Depth depth;
    Cycles start;
  };

  /// What the members of the same names hold for a task while another runs.
  struct RestingTask {
    Context* root;
    std::vector<Frame> frames;
    std::vector<OpenRegion> open;
    Depth saved_beyond;
    Cycles since;
  };

  struct BorrowedStack {
    std::size_t frame = 0;     ///< The handler's; 0 while the task's own stack is in use.
    Depth left_at = 0;         ///< On the task's stack.
    Depth bias = 0;            ///< Makes the handler's stack continue the task's, so that calls still nest by depth.
    std::uint64_t stored = 0;  ///< A bit for each byte beyond `left_at`.
  };

  static Frame root_frame(Context& root, Cycles now) { return {&root, never, INT64_MIN, now, false, false, false}; }
  Depth floor_of(const Frame& frame) const { return static_cast<std::uint64_t>(frame.depth) - borrowed_.bias; }
  Depth depth_of(Address sp) const { return stacks_.depth_of(sp) + borrowed_.bias; }

  [[gnu::always_inline]] Context* usual_callee(Address function) const {
    return loaded_at_ == 0 && frames_.size() != frames_.capacity() ? plain_callee(function) : nullptr;
  }

  bool has_room() const { return frames_.size() < most_frames - 1 && frames_.size() != frames_.capacity(); }

  [[gnu::always_inline]] void charge_cycles(Context& context, Cycles now) {
    context.cycles += now - std::exchange(since_, now);
  }

  [[gnu::always_inline]] static void time_call(const Frame& frame, Cycles now) {
    Context& ended = *frame.context;
    ended.shortest_call = std::min(ended.shortest_call, now - frame.start);
    ended.longest_call = std::max(ended.longest_call, now - frame.start);
  }

  [[gnu::always_inline]] void enter_natively(const Frame& frame) {
    Context& caller = *frames_.back().context;
    frames_.emplace_back() = frame;
    charge_cycles(caller, frame.start);
    ++frame.context->calls;
    ledger_.switch_unnoted(*frame.context);
  }

  [[gnu::always_inline]] std::uint64_t* leave_natively(Cycles now, Depth& floor) {
    const Frame* top = &frames_.back();
    Context& caller = *top[-1].context;
    if (top->opens || caller.tallies == nullptr) return nullptr;
    time_call(*top, now);
    charge_cycles(*top->context, now);
    floor = floor_of(top[-1]);
    frames_.pop_back();
    ledger_.switch_unnoted(caller);
    return caller.tallies;
  }

  [[gnu::always_inline]] void push_call(Context& callee, std::uint64_t return_to, Depth depth, bool tail, Cycles now) {
    ++callee.calls;
    charge(now);
    frames_.emplace_back() = {&callee, return_to, depth, now, tail, false, false};  // in place: a copy would stall
    ledger_.switch_to(callee);
  }

  [[gnu::always_inline]] void pop_plain(Cycles now) {
    charge(now);
    time_call(frames_.back(), now);
    frames_.pop_back();
    ledger_.switch_to(*frames_.back().context);
  }

  void land(Address pc, Address owner, Address sp, bool returned, Cycles now);
  void land_inside(Address pc, Address owner, Depth depth, Cycles now);
  void end_call_and_tails(Cycles now);
  void unusual_call(Address function, Address return_to, Depth depth, Cycles now);
  void tail_call(Address function, Depth depth, Cycles now);
  void enter_handler(Address handler, std::uint64_t return_to, Depth depth, Cycles now);
  void push(const Frame& frame, Depth from, Depth depth, Cycles now);
  void make_room(Cycles now);
  void pop(Cycles now);
  void pop_to(std::size_t size, Cycles now);

  void pass_labels(Address pc, Depth depth, Cycles now);
  void open_regions(RegionSet regions, Depth from, Depth depth, Cycles now);
  template <class Chosen>
  void close_regions(Chosen chosen, Cycles now);
  void close_regions_of_frame(Cycles now);
  void settle_stack();
  void watch_stack(std::size_t task);

  bool undecided() const;
  bool begins_task(Address function, Depth depth, bool returned, Cycles now);
  std::size_t add_task(Address sp, Address pc);
  std::size_t task_at(Address function, Depth base);
  void switch_to(std::size_t task, Cycles now);
  void start_over(Cycles now);
  void use_stack_at(Address sp, Depth depth);
  std::size_t innermost_handler() const;

  Ledger& ledger_;
  std::vector<Frame> frames_;
  Cycles since_ = 0;
  PinnedMemory& pinned_;
  Depth call_bytes_;

  /// How many frames there were when the stack pointer was loaded, while it is not yet clear whether that unwound a
  /// stack or began a task inside it; else 0. Where the program goes next tells.
  std::size_t loaded_at_ = 0;
  Address loaded_sp_ = 0;

  BorrowedStack borrowed_;
  Stacks stacks_;
  std::vector<OpenRegion> open_;
  Depth saved_beyond_ = INT64_MIN;  ///< The deepest place at which a handler was seen to save the task's registers.
  std::size_t task_ = 0;
  std::vector<RestingTask> resting_;

  Board& board_;
  const Marks& marks_;
  ContextTree tree_;
};

}  // namespace eccvp::engine
