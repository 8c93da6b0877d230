#pragma once

#include <optional>
#include <string>

#include "eccvp/models/cpu/armv6m/nvic.hpp"
#include "eccvp/models/cpu/armv6m/state.hpp"
#include "eccvp/models/cpu/armv6m/systick.hpp"
#include "eccvp/models/cpu/armv6m/timing.hpp"
#include "eccvp/models/cpu/engine/engine.hpp"
#include "eccvp/models/cpu/engine/host_calls.hpp"
#include "eccvp/models/cpu/engine/semihosting.hpp"

namespace eccvp::armv6m {

const engine::InstructionSet& instruction_set();

struct Options {
  TimingOptions timing;
  Address vector_table = 0;  ///< VTOR after reset.
  bool semihosting = true;
};

/// The Cortex-M0+, with its NVIC and SysTick. core.cpp has its registers, and exceptions.cpp its exception model.
class Core final : public engine::Engine, public engine::CallsHost {
 public:
  Core(std::string name, Board& board, const Options& options = {});

  State state;

  const std::vector<RegisterInfo>& registers() const override;
  std::uint32_t read_register(std::size_t index) const override;
  void read_registers(std::vector<std::uint32_t>& values) const override;
  void write_register(std::size_t index, std::uint32_t value) override;
  engine::Mode mode() const override { return state.mode; }

  std::uint32_t xpsr() const;
  std::uint32_t special(unsigned number) const;
  /// The same, for MRS.
  std::uint32_t read_special(unsigned number);
  void set_special(unsigned number, std::uint32_t value);

  void call_supervisor();
  void breakpoint(unsigned number, Cycles now);
  Server host_for(engine::ProcessorBase& running) const override;
  void wait(bool for_event);

  /// These take effect once the instruction has ended.
  void leave_thumb();
  void request_return(std::uint32_t exc_return);

  [[noreturn]] static void fault_unaligned(Address address, unsigned bytes);

 private:
  /// Where an erased reset vector leads, and so does an even one. The first fetch fails, unless a tool has set the PC.
  static constexpr Address no_start = 0xFFFFFFFE;

  Address reset_state() override;
  bool take_interrupt() override;
  bool interruptible() const override;
  Address stack_pointer() const override { return state.r[sp_register]; }
  engine::StackPointerPlace stack_pointer_place() const override { return {state.r[sp_register]}; }
  engine::StackEffect trace_stack(const engine::Decoded& decoded, std::uint64_t code,
                                  engine::StackCopies& copies) const override;
  std::uint64_t awaited_lines(engine::ProcessorBase& running) const override;
  SleepState sleep_state(engine::ProcessorBase& running) const override;
  int exit_code() const override { return static_cast<std::int32_t>(state.r[0]); }
  void handle_fault(const engine::Fault& fault) override;
  void halt() override;
  std::string render(std::string_view syntax, const engine::Operands& operands) const override;

  void set_flags(std::uint32_t psr);
  void set_psr(std::uint32_t psr);
  void select_stack(bool process);
  std::uint32_t peek_word(Address address);
  Address handler_of(unsigned exception) { return peek_word(nvic_.vector_address(exception)) & ~1U; }

  bool wakes();
  void enter_exception(unsigned exception);
  template <class Stack>
  void begin_handler(unsigned exception, std::uint32_t exc_return, timing::Id timing, Stack stack);
  void return_from_exception(std::uint32_t exc_return);
  void chain_to(unsigned exception, std::uint32_t exc_return);
  void unstack(std::uint32_t exc_return);
  void examine_second_half();
  void escalate(const std::string& cause);
  void stop_at_first_fault(const std::string& outcome);

  Options options_;
  Nvic nvic_;
  SysTick sys_tick_;
  engine::Semihosting semihosting_;
  Alarm fault_handler_overdue_;

  bool waiting_for_event_ = false;
  std::optional<std::uint32_t> exc_return_;
  unsigned entering_ =
      no_exception;  ///< Set while its frame is stacked and its vector read, either of which can fault.
  Address left_thumb_at_ = 0;
  std::optional<Stop> first_fault_;  ///< Until its handler returns.
};

}  // namespace eccvp::armv6m
