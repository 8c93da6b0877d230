#include "eccvp/models/rtl/rtl_processor.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "eccvp/models/cpu/engine/fault.hpp"

namespace eccvp::rtl {
namespace {

using engine::Decoded;
using engine::Flow;
using engine::Timing;

/// A core that goes this long without retiring anything has hung. The slowest instruction here takes about a hundred.
constexpr Cycles longest_instruction = 4096;
constexpr Address longest_pop = 36;

}  // namespace

RtlProcessor::RtlProcessor(const std::string& name, Board& board, Block& block, const CoreFactory& model,
                           const Settings& settings)
    : StandbyModel(name, model, settings),
      ProcessorBase(name, board, model_.architecture(), model_.decoder().set(), model_.timings()),
      block_(block),
      driver_(block, board, architecture_, spaces_) {
  unsigned offset = 0;
  for (const RegisterInfo& each : registers()) {
    if (each.name == "sp") sp_index_ = register_places_.size();
    register_places_.emplace_back(offset, each.bytes);
    offset += each.bytes;
  }
  if (registers_.bits != 8 * offset) {
    throw std::invalid_argument(fmt::format("retire_registers_o has {} bits, but this processor's registers have {}",
                                            registers_.bits, 8 * offset));
  }
  block.configure(settings);
  if (rvfi_) first_pc_ = static_cast<Address>(settings.number(architecture_.vector_table_parameter));
  if (const auto* calls = dynamic_cast<const engine::CallsHost*>(&model_)) host_ = calls->host_for(*this);
  for (std::size_t i = 0; i < architecture().spaces.size(); ++i) {
    space(i).loses_unmapped_writes = model_.space(i).loses_unmapped_writes;
  }
  board_.core_register = [&block, address = block.optional_pin("peek_addr_i"),
                          data = block.optional_pin("peek_data_o")](Address wanted) {
    address.set(wanted);
    block.settle();
    return static_cast<std::uint8_t>(data.get());
  };
}

Pin RtlProcessor::retire_pin(std::string_view role) { return rvfi_ ? rvfi_->pin(role) : block_.pin(role); }

Pin RtlProcessor::optional_retire_pin(std::string_view role) {
  const Pin own = block_.optional_pin(role);
  return own || !rvfi_ ? own : rvfi_->pin(role);
}

void RtlProcessor::reset() {
  stuck_ = leaves_handler_ = false;
  end_sleep(now());
  trapped_.reset();
  driver_.prepare_reset();
  block_.reset();
  if (rvfi_) rvfi_->reset(first_pc_);
  for (Cycles i = 0; i < longest_instruction && !retire_.high(); ++i) driver_.untimed_cycle();
  if (!retire_.high()) fail("the RTL does not come out of reset: retire_o stays low");
  pc_ = static_cast<Address>(next_pc_.get());
  for (const auto& listener : board_.on_reset) listener(now());
  read_stack_pointer();
  other_half_at_.reset();
  calls_.reset(pc_, sp_, now());
}

void RtlProcessor::run(Cycles until) {
  Timeline& timeline = board_.timeline;
  timeline.leave_fast_path();
  while (!board_.stopped()) {
    if (now() >= board_.settings.max_cycles) return lockup_.high() ? lock_up() : board_.stop(StopReason::limit);
    if (now() >= std::min(until, timeline.horizon())) return;
    if (sampler_ != nullptr && sampler_->due <= now()) sampler_->fall_due(now());
    if (now() >= timeline.deadline()) timeline.advance(now(), never);
    if (!board_.stopped()) advance();
    if (!board_.stopped() && static_cast<Kind>(kind_.get()) == Kind::trapping_instruction) advance();
  }
}

/// Runs one instruction, one sequence, or one cycle asleep.
void RtlProcessor::advance() {
  driver_.update_requests();
  driver_.begin(pc_);
  if (lockup_.high()) return lock_up();
  if (reset_request_.high()) return reset();
  const bool interrupted = driver_.takes_interrupt() || sequence_.high();
  if (std::exchange(stuck_, false) && !interrupted) return halt();
  if (sleep_.high() && (!rvfi_ || rvfi_->has_reached_wfi())) {
    begin_sleep(model_.sleep_state(*this), now());
    if (!interrupt_can_arrive()) {
      if (!interruptible_.high() || !fails_for_lack_of_device(awaited())) halt();
      return;
    }
    count_sleep(1);
    return cycle();
  }
  end_sleep(now());
  const Decoded* decoded = interrupted ? nullptr : code_.at(pc_, mode(), now());
  if (!interrupted && decoded == nullptr) {
    const std::string cause = fmt::format("no instruction is at {:#x}", pc_);
    if (!lockup_) return fail(cause);
    trapped_ = trapped_.value_or(cause);
  }
  const std::uint8_t marks = marks_.at(pc_);
  const bool goes_on = marks == 0 && marks_.owner_of(pc_) == board_.ledger.current().owner;
  if (decoded != nullptr && !goes_on && !arrive(marks, now())) return;
  // The function that pays for an interrupt's entry may only just have been jumped to.
  const bool leaves_handler = std::exchange(leaves_handler_, false);
  if (interrupted && !leaves_handler && marks_.owner_of(pc_) != board_.ledger.current().owner) {
    calls_.arrive(pc_, sp_, now());
  }
  const Cycles start = now();
  const bool calls_host = host_ && decoded != nullptr && serve_host_call(*decoded);
  const bool handled_fault = in_fault_handler_.high();
  const bool retired = run_to_retirement(decoded != nullptr);
  if (handled_fault && !in_fault_handler_.high()) trapped_.reset();
  if (calls_host) {
    host_call_.set(0);
    host_result_.set(0);
    block_.settle();
  }
  if (retired) retire(decoded, start);
}

/// A call that fails is left to the core, which then takes it for a breakpoint without a debugger.
bool RtlProcessor::serve_host_call(const Decoded& decoded) {
  try {
    const std::optional<std::uint32_t> result = host_(decoded);
    if (!result) return false;
    if (!host_call_) fail("the firmware calls its host, but the RTL has no pins host_call_i and host_result_i");
    host_call_.set(1);
    host_result_.set(*result);
    block_.settle();
    return true;
  } catch (const engine::Fault& fault) {
    trapped_ = trapped_.value_or(fault.what());
    return false;
  }
}

void RtlProcessor::cycle() {
  driver_.cycle();
  if (rvfi_) rvfi_->sample();
}

bool RtlProcessor::run_to_retirement(bool is_instruction) {
  if (rvfi_ && rvfi_->retires(is_instruction)) return true;
  do {
    cycle();
    if (rvfi_ ? rvfi_->retires(is_instruction) : retire_.high()) return true;
    if (lockup_.high()) return false;
  } while (driver_.traffic().busy_cycles < longest_instruction);
  fail(fmt::format("the RTL has retired nothing for {} cycles", longest_instruction));
  return false;
}

void RtlProcessor::retire(const Decoded* decoded, Cycles start) {
  CoreDriver::Traffic& traffic = driver_.traffic();
  const auto kind = static_cast<Kind>(kind_.get());
  if (kind != Kind::instruction && kind != Kind::trapping_instruction) {
    decoded = nullptr;
  } else if (decoded == nullptr) {
    return fail(fmt::format("the RTL retired an instruction at {:#x}, where there was none to execute", pc_));
  }
  if (traffic.fault && traffic.fatal) fail(*traffic.fault);
  if (!trapped_) trapped_ = traffic.fault;

  const Timing& timing = decoded != nullptr ? class_of(*decoded) : class_of(kind);
  accounts_.of(timing).instructions.add();
  accounts_.of(timing).cycles.add(traffic.busy_cycles);
  accounts_.stall_cycles.add(now() - start - traffic.busy_cycles);
  // Before the stack is followed, which decodes other instructions.
  if (decoded != nullptr) operands_ = decoded->operands;
  retirement_.bytes = decoded != nullptr ? decoded->next_pc - decoded->pc : 0;
  Context& context = board_.ledger.current();
  context.instructions += decoded != nullptr;
  instructions_ += decoded != nullptr;
  if (decoded != nullptr && decoded->instruction->custom != nullptr) decoded->instruction->custom->executions.add();

  const Address from = pc_;
  const Address old_sp = sp_;
  if (!traffic.fatal) pc_ = static_cast<Address>(next_pc_.get());
  if (decoded != nullptr && !traffic.fatal && runs_off_the_end(*decoded)) pc_ = decoded->next_pc;
  if (sp_register_ != read_register(sp_index_)) read_stack_pointer();
  if (decoded != nullptr) follow_stack(from, old_sp);
  if (!traffic.fault) decoded != nullptr ? follow(*decoded) : follow(kind, from, old_sp);
  model_.signal_for(*this, decoded);
  if (observers_.empty()) return;

  seen_.name = timing.name;
  seen_.cycles = traffic.busy_cycles;
  seen_.data_accesses = traffic.accesses.size();
  seen_.fetches.swap(traffic.fetches);
  retirement_.pc = from;
  retirement_.next_pc = pc_;
  retirement_.start = start;
  retirement_.cycles = now() - start;
  retirement_.instruction = decoded != nullptr ? decoded->instruction : nullptr;
  retirement_.operands = &operands_;
  retirement_.timing = &seen_;
  retirement_.timing_id = &timing - &accounts_.timings[0];
  retirement_.context = &context;
  retirement_.accesses.swap(traffic.accesses);
  observers_.tell(*this, retirement_);
}

/// A branch to the instruction that follows it shows only in its cycles, or at `retire_taken_o`, that it was taken.
bool RtlProcessor::has_jumped(const Decoded& decoded) const {
  const Cycles straight = accounts_.timings[decoded.timing].cycles;
  const Cycles taken = accounts_.timings[decoded.taken_timing].cycles;
  const Cycles cycles = driver_.traffic().busy_cycles;
  if (next_pc_.get() != decoded.next_pc % code_size() && !driver_.traffic().fault) return true;
  return (cycles != straight && cycles == taken) || (decoded.flow == Flow::branch && taken_.high());
}

/// The RTL's PC wraps there, and the program would start again. The run stops instead, as it does on the model.
bool RtlProcessor::runs_off_the_end(const Decoded& decoded) const {
  if (next_pc_.get() != 0 || decoded.next_pc != code_size()) return false;
  return decoded.flow == Flow::branch ? !has_jumped(decoded) : !engine::ends_block(decoded.flow);
}

const Timing& RtlProcessor::class_of(const Decoded& decoded) const {
  return accounts_.timings[has_jumped(decoded) ? decoded.taken_timing : decoded.timing];
}

const Timing& RtlProcessor::class_of(Kind kind) const {
  const std::string name = kind == Kind::wake ? "wake" : "interrupt";
  for (std::size_t id = 0; id < accounts_.timings.size(); ++id) {
    if (accounts_.timings[id].name == name) return accounts_.timings[id];
  }
  throw std::runtime_error(fmt::format("retire_kind_o shows a sequence, {}, that this processor lacks", name));
}

/// The pins show that the stack pointer has changed, and the code how.
void RtlProcessor::follow_stack(Address from, Address old_sp) {
  const std::vector<DataAccess>& accesses = driver_.traffic().accesses;
  for (const DataAccess& access : accesses) {
    if (access.kind == AccessKind::write) calls_.stored(access.address, access.bytes);
  }
  if (sp_ == old_sp && other_half_at_ != from) return;
  // A pop is no use of the stack, even one that goes past its start.
  const auto pops = [&](const DataAccess& access) {
    return access.space == architecture_.data_space && access.address - std::min(sp_, old_sp) <= longest_pop;
  };
  const engine::Stacks& stacks = calls_.stacks();
  const engine::Depth freed = stacks.depth_of(old_sp) - stacks.depth_of(sp_);
  if (freed > 0 && freed <= longest_pop && std::any_of(accesses.begin(), accesses.end(), pops)) return;
  if (follow_stack_write(from, old_sp)) follow_stack_load(now());
}

void RtlProcessor::read_stack_pointer() {
  model_.write_register(sp_index_, sp_register_ = read_register(sp_index_));
  sp_ = model_.stack_pointer();
}

void RtlProcessor::follow(const Decoded& decoded) {
  if (decoded.flow == Flow::call) {
    calls_.call(pc_, decoded.next_pc, sp_, now());
  } else if (decoded.flow == Flow::ret) {
    leaves_handler_ = pc_ == decoded.next_pc && sequence_.high();
    if (!leaves_handler_) follow_return(decoded.pc, now());
  } else if (decoded.flow == Flow::jump && pc_ == decoded.pc) {
    stuck_ = !interrupt_can_arrive();
  }
}

void RtlProcessor::follow(Kind kind, Address from, Address old_sp) {
  if (kind == Kind::interrupt) follow_interrupt(from, old_sp);
  if (kind == Kind::tail_chain) calls_.chain_handler(pc_, now());
  if (kind == Kind::exception_return) {
    calls_.leave_handler(pc_, sp_, now());
    trapped_.reset();
  }
}

/// A handler's address shows only once it has been entered, so the interrupted function pays for the entry.
void RtlProcessor::follow_interrupt(Address from, Address old_sp) {
  calls_.interrupt(pc_, from, old_sp, now());
  const engine::Stacks& stacks = calls_.stacks();
  engine::Depth saved_to = stacks.depth_of(old_sp);
  for (const DataAccess& access : driver_.traffic().accesses) {
    if (access.kind == AccessKind::write) saved_to = std::max(saved_to, stacks.depth_of(access.address));
  }
  // The pointer rests on the last byte that was saved, or just beyond it, unless the handler has a stack of its own.
  const engine::Depth beyond = stacks.depth_of(sp_) - saved_to;
  if (beyond == 0 || beyond == 1) return calls_.stack_moved(sp_);
  calls_.stack_moved(stacks.address_of(saved_to));
  calls_.borrow_stack(stacks.address_of(saved_to), sp_);
}

/// The lines that a controller inside the RTL has enabled do not show. But with no device at all, any is in vain.
std::uint64_t RtlProcessor::awaited() {
  const std::uint64_t lines = model_.awaited_lines(*this);
  return lines == 0 && timer_armed_ && board_.interrupts.connected() == 0 ? ~std::uint64_t{0} : lines;
}

bool RtlProcessor::interrupt_can_arrive() const {
  return (interruptible_.high() && (timer_armed_.high() || request_can_come())) || board_.part.reset_can_come;
}

void RtlProcessor::lock_up() { fail(trapped_ ? *trapped_ + "; the core locked up" : "the core locked up"); }

void RtlProcessor::halt() {
  if (trapped_) return fail(*trapped_ + "; its handler does not return");
  if (in_fault_handler_.high()) return fail("the core has trapped a fault; its handler does not return");
  board_.stop(StopReason::halt);
}

int RtlProcessor::exit_code() const {
  for (std::size_t i = 0; i < registers().size(); ++i) model_.write_register(i, read_register(i));
  return model_.exit_code();
}

std::uint32_t RtlProcessor::read_register(std::size_t index) const {
  const auto [offset, bytes] = register_places_[index];
  return from_bytes(registers_.bytes() + offset, bytes);
}

void RtlProcessor::read_registers(std::vector<std::uint32_t>& values) const {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = read_register(i);
}

void RtlProcessor::set_pc(Address pc) {
  if (pc == pc_) return;
  fail(fmt::format("the RTL is at {:#x}, and cannot be moved to {:#x}: it starts from its reset vector", pc_, pc));
}

void RtlProcessor::write_register(std::size_t index, std::uint32_t value) {
  if (value != read_register(index)) fail(fmt::format("the RTL's {} cannot be written", registers()[index].name));
}

}  // namespace eccvp::rtl
