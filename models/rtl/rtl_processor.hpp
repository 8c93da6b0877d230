#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "eccvp/models/cpu/engine/engine.hpp"
#include "eccvp/models/cpu/engine/host_calls.hpp"
#include "eccvp/models/rtl/core_driver.hpp"
#include "eccvp/models/rtl/retired_kind.hpp"
#include "eccvp/models/rtl/rvfi.hpp"
#include "eccvp/models/tlm/component_type.hpp"

namespace eccvp::rtl {

/// A model of an RTL core's type, which never executes. It knows the instruction set: it names the registers, says
/// which class an instruction is counted in and whether it calls or returns, and disassembles.
class StandbyModel {
 protected:
  StandbyModel(const std::string& name, const CoreFactory& create, const Settings& settings)
      : owned_(create(name, own_board_, settings)), model_(dynamic_cast<engine::Engine&>(*owned_)) {}

  Board own_board_;
  std::unique_ptr<Processor> owned_;
  engine::Engine& model_;
};

/// An RTL core as a `Processor`. Every cycle, access and register is the RTL's, seen at its pins.
class RtlProcessor final : StandbyModel, public engine::ProcessorBase {
 public:
  /// Numbers and flags drive the pins `config_<name>_i`. The block must outlive this.
  RtlProcessor(const std::string& name, Board& board, Block& block, const CoreFactory& model, const Settings& settings);

  void reset() override;
  void run(Cycles until) override;
  void step() override { run(now() + 1); }
  Cycles now() const override { return driver_.now(); }
  Address pc() const override { return pc_; }
  const std::vector<RegisterInfo>& registers() const override { return model_.registers(); }
  std::uint32_t read_register(std::size_t index) const override;
  void read_registers(std::vector<std::uint32_t>& values) const override;
  void settle() override { calls_.settle(now()); }
  std::uint64_t instructions() override { return instructions_; }

  /// How many of `registers()` its pins show. The rest read as 0.
  std::size_t known_registers() const { return rvfi_ ? Rvfi::known_registers : registers().size(); }

  void garble_data_in_stalls() { driver_.garble_data_in_stalls(); }

  /// RTL has no way in for these: they stop the run as a fault that says so.
  void set_pc(Address pc) override;
  void write_register(std::size_t index, std::uint32_t value) override;

 private:
  using Kind = RetiredKind;

  engine::Mode mode() const override { return mode_ ? static_cast<engine::Mode>(mode_.get()) : model_.mode(); }
  Address stack_pointer() const override { return sp_; }
  int exit_code() const override;
  bool main_has_returned(StackExtent used) const override { return model_.main_has_returned(used); }
  engine::StackEffect trace_stack(const engine::Decoded& decoded, std::uint64_t code,
                                  engine::StackCopies& copies) const override {
    return model_.trace_stack(decoded, code, copies);
  }
  std::string render(std::string_view syntax, const engine::Operands& operands) const override {
    return model_.render(syntax, operands);
  }

  Pin retire_pin(std::string_view role);
  Pin optional_retire_pin(std::string_view role);
  void advance();
  void cycle();
  bool serve_host_call(const engine::Decoded& decoded);
  bool run_to_retirement(bool is_instruction);
  void retire(const engine::Decoded* decoded, Cycles start);
  std::uint64_t code_size() const { return architecture_.spaces[architecture_.code_space].size; }
  bool has_jumped(const engine::Decoded& decoded) const;
  bool runs_off_the_end(const engine::Decoded& decoded) const;
  const engine::Timing& class_of(const engine::Decoded& decoded) const;
  const engine::Timing& class_of(Kind kind) const;
  void follow_stack(Address from, Address old_sp);
  void follow_interrupt(Address from, Address old_sp);
  void read_stack_pointer();
  void follow(const engine::Decoded& decoded);
  void follow(Kind kind, Address from, Address old_sp);
  bool interrupt_can_arrive() const;
  std::uint64_t awaited();
  void lock_up();
  void halt();
  void fail(std::string cause) { board_.stop(StopReason::fault, 0, std::move(cause)); }

  Block& block_;
  CoreDriver driver_;
  std::optional<Rvfi> rvfi_ = Rvfi::of(block_, *this);
  Address first_pc_ = 0;  ///< Which RVFI tells only afterwards.

  Pin retire_ = retire_pin("retire_o");
  Pin kind_ = optional_retire_pin("retire_kind_o");
  Pin next_pc_ = retire_pin("retire_pc_o");
  Pin registers_ = retire_pin("retire_registers_o");
  Pin taken_ = optional_retire_pin("retire_taken_o");
  Pin mode_ = optional_retire_pin("retire_mode_o");
  Pin interruptible_ = optional_retire_pin("retire_interruptible_o");
  Pin timer_armed_ = optional_retire_pin("retire_timer_armed_o");
  Pin in_fault_handler_ = optional_retire_pin("retire_fault_handler_o");
  Pin sleep_ = block_.optional_pin("sleep_o");
  Pin sequence_ = optional_retire_pin("sequence_o");
  Pin reset_request_ = block_.optional_pin("reset_request_o");
  Pin lockup_ = optional_retire_pin("lockup_o");
  Pin host_call_ = block_.optional_pin("host_call_i");
  Pin host_result_ = host_call_ ? block_.pin("host_result_i") : Pin{};
  engine::CallsHost::Server host_;
  std::vector<std::pair<unsigned, unsigned>> register_places_;  ///< Offset and size, in bytes.
  std::size_t sp_index_ = 0;

  std::uint32_t sp_register_ = 0;
  Address sp_ = 0;  ///< The same, in bytes.
  std::uint64_t instructions_ = 0;
  bool leaves_handler_ = false;         ///< The last instruction has asked for a return from an exception.
  std::optional<std::string> trapped_;  ///< A fault that the core is handling itself.

  engine::Timing seen_;  ///< The schedule that the RTL really kept, for observers.
  engine::Operands operands_;
};

}  // namespace eccvp::rtl
