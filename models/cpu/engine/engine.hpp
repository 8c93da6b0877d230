#pragma once

#include <algorithm>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "eccvp/models/cpu/engine/block_builder.hpp"
#include "eccvp/models/cpu/engine/fault.hpp"
#include "eccvp/models/cpu/engine/native/exchange.hpp"
#include "eccvp/models/cpu/engine/native/term.hpp"
#include "eccvp/models/cpu/engine/processor_base.hpp"

namespace eccvp::engine {

namespace native {
class Translator;
}

/// Executes any instruction set, block by block. A core derives from it, and adds its state and the few hooks here and
/// in `ProcessorBase`. engine.cpp executes, engine_native.cpp leads into native code, and engine_control.cpp is what
/// platforms and tools ask of it in between.
class Engine : public ProcessorBase {
 public:
  ~Engine() override;

  void invalidate_direct_access() final;
  void reset() final;
  void run(Cycles until) final { run(until, never); }
  void step() final { run(now_ + 1, now_ + 1); }
  Cycles now() const final { return now_; }
  Address pc() const final { return current_ != nullptr ? site_of(current_).pc() : pc_; }
  void set_pc(Address pc) final;
  std::size_t poke(std::size_t index, Address address, const std::uint8_t* data, std::size_t bytes) final;
  bool set_profiler(Profiler* profiler) final;
  void settle() final;
  std::uint64_t instructions() final;

  const std::string& name() const { return name_; }

  /// How often a block is entered before it is translated to the host's instructions. It changes no answer.
  void translate_after(std::optional<std::uint16_t> entries) { hot_ = entries; }

  /// How many of `instructions()` ran as the host's own. It settles.
  std::uint64_t translated_instructions();

  // The core's controls, for its semantics and its own registers.

  /// The instruction after this one runs before any interrupt.
  void hold_interrupts();
  /// Stops executing after this instruction, until `wake()`.
  void sleep();
  /// After a deep sleep, it first waits for the part's oscillator.
  void wake();
  bool asleep() const { return asleep_; }
  /// Whether an access to one of its own registers comes from an instruction, rather than from a debugger.
  bool executing() const { return current_ != nullptr; }
  /// Freezes the core within this instruction.
  void freeze(Cycles cycles);
  /// This instruction, which has made no access yet, takes another row of its class, with as many fetches.
  void retime(TimingId timing);
  TimingId running_timing() const { return site_of(current_).timing - &accounts_.timings[0]; }
  void warn(const std::string& message) { board_.warn(name_, message); }

  /// The stack pointer has stepped.
  void stack_moved(Address sp) { calls_.stack_moved(sp); }
  /// The stack pointer, which held `from`, was written by an instruction or a debugger.
  void stack_written(Address from);

  // What machines are built on: see machine.hpp.

  PinnedMemory& pinned() { return pinned_; }
  const Site& site_of(const Op* op) const { return block_->sites[op->index]; }
  Cycles start_of(const Op* op) const { return base_ + site_of(op).offset; }
  Cycles cycle_of_access(const Op* op, unsigned nth) const { return base_ + op->access_offsets[nth]; }
  Address block_end() const { return block_->end; }
  void set_current(const Op* op) { current_ = op; }

  /// The `nth` access of an instruction, when it misses the fast window, or is observed.
  std::uint32_t read(const Op* op, unsigned nth, std::size_t index, Address address, unsigned bytes);
  void write(const Op* op, unsigned nth, std::size_t index, Address address, unsigned bytes, std::uint32_t value);
  std::uint32_t observed_access(AccessKind kind, const Op* op, unsigned nth, std::size_t index, Address address,
                                unsigned bytes, std::uint32_t value);

  /// Whether the deadline now falls within the running block.
  bool must_leave() const { return base_ + block_->last_offset >= board_.timeline.deadline(); }
  Exit leave_after(const Op* op);

  const Op* begin_sequence(TimingId timing);
  void end_sequence(Exit exit);

  /// For the translator: what an access to one of the core's own registers does. By default it is refused.
  virtual native::Term record_own_read(native::GraphBuilder& /*builder*/, Address /*address*/) { native::refuse(); }
  virtual void record_own_write(native::GraphBuilder& /*builder*/, Address /*address*/, native::Term /*value*/) {
    native::refuse();
  }

 protected:
  Engine(std::string name, Board& board, const Architecture& architecture, const InstructionSet& set,
         TimingTable timings);

  /// Puts the core's state as after reset, and returns the first PC. It may `peek()`.
  virtual Address reset_state() = 0;

  /// For native code, which does without `stack_pointer()`.
  virtual StackPointerPlace stack_pointer_place() const = 0;

  /// Called at an instruction boundary after `leave_fast_path()` or a rising line. Returns whether it entered a handler
  /// or woke.
  virtual bool take_interrupt() = 0;

  /// Whether a request, if one came, could end a sleep or a jump to itself.
  virtual bool interruptible() const = 0;

  /// The PC is the faulting instruction's, which has been counted if it was decoded. By default the run stops.
  virtual void handle_fault(const Fault& fault) { board_.stop(StopReason::fault, 0, fault.what()); }

  /// The program will never get on. By default the run stops as `halt`.
  virtual void halt() { board_.stop(StopReason::halt); }

  /// Enters a handler's calling context. Call it before the sequence that saves the state, so that the handler pays.
  void enter_handler(Address handler) { calls_.interrupt(handler, pc_, stack_pointer(), now_); }
  /// For a return that is a sequence rather than an instruction. Call it afterwards.
  void leave_handler() {
    calls_.leave_handler(pc_, stack_pointer(), now_);
    shows_stores_ = false;
  }
  /// The running handler has read the stack pointer of the task that it interrupted, and may save registers there.
  void watch_handler_stores();

 private:
  void forget_code() final;
  bool interrupt_can_arrive() const { return (interruptible() && request_can_come()) || board_.part.reset_can_come; }
  void run(Cycles about, Cycles at_most);
  void advance(Cycles about, Cycles at_most);
  void run_blocks(Cycles about);
  void run_block(const Site& site, Cycles about);
  void run_handlers(const Site& site);
  void run_part(const Site& site, std::size_t past);
  void run_to_deadline(const Site& site);
  void run_one_by_one(const Site& first, std::size_t past);
  const Site& site_at(SiteKey key);
  const Site& decode(SiteKey key);
  void execute_one();
  void execute_alone(const Site& site);
  void enter(const Site& site);
  void begin_alone(const Site& site);
  void end_alone(const Op* op, Exit exit);
  void report();
  void retire(const BasicBlock& block, Exit exit);
  bool straddles(const BasicBlock& block, Address target);
  void land(const BasicBlock& block);
  void follow(const BasicBlock& block);
  const Timing& timing_of(const Site& site) const { return retimed_ != nullptr ? *retimed_ : *site.timing; }
  void abandon();
  void sleep_until_next_event(Cycles at_most);
  RegisterAccess begin_access(const Op* op, unsigned nth, unsigned bytes);
  bool fetches_are_timed(const Site& site) const { return !site.direct || block_->lines != nullptr; }
  void make_fetches(const Site& site, const Timing& timing, std::size_t count);
  void stall(Cycles cycles);
  BlockBuilder builder();
  void profile_context();
  void profile_entry(const Site& site);
  void profile_sleep(Cycles cycles);
  void profile_extra(Address at, Cycles cycles) {
    if (accounts_.profiler != nullptr) accounts_.profiler->spend(board_.ledger.current(), at, cycles, 0);
  }

  void warm(const Site& site);
  const Site* run_native(const Site& site, Cycles about);
  void prepare_native();
  struct NativeCalls;

  Cycles now_ = 0;                 ///< Like `pc_`, it is not kept up to date within a block.
  Cycles base_ = 0;                ///< When the running block would have begun, had it been entered at its start.
  BasicBlock* block_ = nullptr;    ///< The running block.
  std::int64_t* edges_ = nullptr;  ///< Its tally in the current context.
  const Op* current_ = nullptr;    ///< The running instruction, once it has left the fast path.

  std::string name_;
  BlockCache cache_{accounts_};

  /// Translating an instruction costs about as much as 200 runs of its handler; but what has run this often runs on.
  std::optional<std::uint16_t> hot_ = 40;
  std::unique_ptr<native::Translator> translator_;  ///< Made for the first hot block.
  const Site* paused_at_ = nullptr;                 ///< Where the last deadline fell, within a block.
  std::vector<Op> part_;
  native::Exchange exchange_;
  Cycles native_stall_ = 0;          ///< By a device, at which native code stops.
  std::exception_ptr native_error_;  ///< Nothing can be thrown through native code, so it waits here.

  Profiler::Progress progress_;
  const Context* profiled_ = nullptr;  ///< What the profiler was last told.

  bool asleep_ = false;
  bool holding_ = false;
  bool stack_loaded_ = false;  ///< By the last instruction, with what may be another stack.
  bool shows_stores_ = false;  ///< To the call tracker, which takes the observed path.
  std::optional<Fault> fault_;

  bool alone_ = false;  ///< Whether an instruction is running by itself, rather than as part of its block.
  std::size_t fetches_done_ = 0;
  const Timing* retimed_ = nullptr;  ///< What `retime()` has given the running instruction,
  Cycles retimed_by_ = 0;            ///< and how far that has moved `base_`. It may be negative, modulo 2^64.
  BasicBlock sequence_;              ///< Filled anew for each.
};

}  // namespace eccvp::engine
