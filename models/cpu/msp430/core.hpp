#pragma once

#include <string>

#include "eccvp/models/cpu/engine/engine.hpp"
#include "eccvp/models/cpu/msp430/state.hpp"

namespace eccvp::msp430 {

const engine::InstructionSet& instruction_set();

/// The core of series 1. Interrupt line n requests the vector at 0xFFE0 + 2n, and the highest number wins. Lines 0 to
/// 13 are levels, which GIE masks; line 14 is the non-maskable interrupt, which is taken once for each rising edge.
class Core final : public engine::Engine {
 public:
  Core(std::string name, Board& board, engine::TimingTable timings);

  /// Adds the mode register that switches MULACC on. The core's timing table must have that instruction.
  void add_mulacc();

  State state;

  const std::vector<RegisterInfo>& registers() const override;
  std::uint32_t read_register(std::size_t index) const override;
  void read_registers(std::vector<std::uint32_t>& values) const override;
  void write_register(std::size_t index, std::uint32_t value) override;
  engine::Mode mode() const override { return state.mode; }

  /// SR as an instruction's destination: if that sets GIE, one more instruction runs before any interrupt.
  void write_status(std::uint16_t value);
  /// SR as RETI sets it, without that delay.
  void restore_status(std::uint16_t value);

 private:
  Address reset_state() override;
  bool take_interrupt() override;
  bool interruptible() const override { return interrupts_enabled(); }
  Address stack_pointer() const override { return state.r[SP]; }
  engine::StackPointerPlace stack_pointer_place() const override { return {state.r[SP]}; }
  engine::StackEffect trace_stack(const engine::Decoded& decoded, std::uint64_t code,
                                  engine::StackCopies& copies) const override;
  std::uint64_t awaited_lines(engine::ProcessorBase& running) const override;
  SleepState sleep_state(engine::ProcessorBase& running) const override;
  int exit_code() const override { return static_cast<std::int16_t>(state.r[12]); }
  std::string render(std::string_view syntax, const engine::Operands& operands) const override;

  bool interrupts_enabled() const { return (state.r[SR] & sr::gie) != 0; }
  Address handler_of(unsigned vector);
};

}  // namespace eccvp::msp430
