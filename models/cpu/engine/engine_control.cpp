// What cores, platforms and tools ask of the engine, other than to execute.

#include <utility>

#include "eccvp/models/cpu/engine/engine.hpp"
#include "eccvp/models/cpu/engine/native/translator.hpp"

namespace eccvp::engine {

Engine::Engine(std::string name, Board& board, const Architecture& architecture, const InstructionSet& set,
               TimingTable timings)
    : ProcessorBase(name, board, architecture, set, std::move(timings)), name_(std::move(name)) {
  board_.core_register = [this](Address address) {
    std::uint8_t value = 0;
    space(architecture_.device_space).own_registers().peek(address, &value, 1, now_);
    return value;
  };
  cache_.on_remove = [this](const BasicBlock& block) {
    if (translator_) translator_->forget(block);
  };
  for (AddressSpace& each : spaces_) {
    each.on_code_write = [this](const std::uint8_t* memory, unsigned bytes) {
      if (cache_.condemn_overlapping(memory, bytes)) leave_fast_path();
    };
  }
}

Engine::~Engine() = default;

BlockBuilder Engine::builder() {
  return {architecture_, decoder(), accounts_.timings, marks_, cache_, space(architecture_.code_space)};
}

void Engine::reset() {
  asleep_ = holding_ = stuck_ = shows_stores_ = false;
  fault_.reset();
  end_sleep(now_);
  for (AddressSpace& each : spaces_) each.own_registers().reset();
  if (custom_units_)
    std::copy_n(custom_units_->state_after_reset().begin(), custom_state_.size(), custom_state_.begin());
  set_pc(reset_state());
  for (const auto& listener : board_.on_reset) listener(now_);
  stack_loaded_ = false;
  other_half_at_.reset();
  settle();
  if (translator_) translator_->tallies().drop_rows();  // the root context may become another function
  calls_.reset(pc_, stack_pointer(), now_);
}

void Engine::set_pc(Address pc) {
  pc_ = pc;
  leave_fast_path();
}

void Engine::hold_interrupts() {
  holding_ = true;
  leave_fast_path();
}

void Engine::sleep() {
  asleep_ = true;
  leave_fast_path();
}

void Engine::wake() {
  if (!std::exchange(asleep_, false)) return;
  if (board_.clocks.state() >= SleepState::clock_stopped) {
    accounts_.sleep_cycles.add(board_.clocks.start_up_cycles);
    profile_sleep(board_.clocks.start_up_cycles);
    now_ += board_.clocks.start_up_cycles;
  }
  end_sleep(now_);
}

void Engine::stack_written(Address from) {
  if (current_ == nullptr) {  // a debugger
    if (!stack_loaded_) loaded_from_ = from;
  } else if (!follow_stack_write(pc(), from)) {
    return;
  }
  stack_loaded_ = true;
  leave_fast_path();
}

void Engine::watch_handler_stores() {
  shows_stores_ = calls_.wants_stores();
  if (shows_stores_) leave_fast_path();
}

void Engine::invalidate_direct_access() {
  ProcessorBase::invalidate_direct_access();
  pinned_.drop_grant();
  cache_.condemn_all();
  leave_fast_path();
}

std::size_t Engine::poke(std::size_t index, Address address, const std::uint8_t* data, std::size_t bytes) {
  AddressSpace& target = space(index);
  // Data in a RAM is poked often, and must not cost the decoded code.
  const Grant& grant = target.grant_at(address);
  if (grant.writable && grant.contains(address, bytes)) {
    cache_.condemn_overlapping(grant.memory + (address - grant.first), bytes);
  } else {
    cache_.condemn_all();
  }
  leave_fast_path();
  return ProcessorBase::poke(index, address, data, bytes);
}

void Engine::forget_code() {
  cache_.condemn_all();
  leave_fast_path();
}

bool Engine::set_profiler(Profiler* profiler) {
  settle();
  if (translator_) translator_->forget_all();
  accounts_.profiler = profiler;
  profiled_ = nullptr;
  return true;
}

void Engine::profile_context() {
  const Context& context = board_.ledger.current();
  if (std::exchange(profiled_, &context) != &context) accounts_.profiler->enter(context, now_, progress_);
}

/// As if the block will run to its end.
void Engine::profile_entry(const Site& site) {
  profile_context();
  if (site.instruction != nullptr) progress_.instructions += block_->sites.size() - site.index;
  progress_.last_pc = block_->sites.back().pc();
}

/// It belongs to the instruction that began it, unless that has left the context.
void Engine::profile_sleep(Cycles cycles) {
  if (accounts_.profiler == nullptr) return;
  const Address at = profiled_ == &board_.ledger.current() ? progress_.last_pc : pc_;
  profile_context();
  progress_.last_pc = at;
  profile_extra(at, cycles);
}

void Engine::settle() {
  if (translator_) translator_->tallies().settle();
  accounts_.settle();
  calls_.settle(now_);
  if (profiled_ != nullptr && current_ == nullptr) accounts_.profiler->enter(*profiled_, now_, progress_);
}

std::uint64_t Engine::translated_instructions() {
  settle();
  return translator_ ? translator_->tallies().instructions() : 0;
}

std::uint64_t Engine::instructions() {
  settle();
  std::uint64_t sum = 0;
  for (const Context& context : board_.ledger.contexts()) sum += context.instructions;
  return sum;
}

}  // namespace eccvp::engine
