#include "eccvp/platforms/tools/debug/register_layout.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

namespace eccvp {
namespace {

/// What an instruction set's debuggers expect.
struct DebuggerHabit {
  std::size_t pc_number = SIZE_MAX;  ///< The last, by default.
  unsigned pc_bytes = 2;
  std::string feature = "org.eccvp.core";  ///< Empty for no description.
};

DebuggerHabit habit_of(const Architecture& architecture) {
  static const std::map<std::string, DebuggerHabit> habits{
      {"avr", {34, 4, ""}},
      {"msp430", {0, 2, ""}},
      {"armv6m", {15, 4, "org.gnu.gdb.arm.m-profile"}},
  };
  const auto found = habits.find(architecture.name);
  return found == habits.end() ? DebuggerHabit{} : found->second;
}

}  // namespace

RegisterLayout::RegisterLayout(Processor& processor) : processor_(processor), registers_(processor.registers()) {
  const DebuggerHabit habit = habit_of(processor.architecture());
  pc_number_ = std::min(habit.pc_number, registers_.size());
  registers_.insert(registers_.begin() + static_cast<std::ptrdiff_t>(pc_number_), {"pc", habit.pc_bytes});
  if (habit.feature.empty()) return;
  description_ = fmt::format(R"(<?xml version="1.0"?><target><feature name="{}">)", habit.feature);
  for (const RegisterInfo& each : registers_) {
    const char* type = each.name == "pc" ? "code_ptr" : each.name == "sp" ? "data_ptr" : "int";
    description_ += fmt::format(R"(<reg name="{}" bitsize="{}" type="{}"/>)", each.name, 8 * each.bytes, type);
  }
  description_ += "</feature></target>";
}

std::vector<std::uint8_t> RegisterLayout::read(std::size_t number) const {
  std::vector<std::uint8_t> data(bytes(number));
  to_bytes(number == pc_number_ ? processor_.pc() : processor_.read_register(number < pc_number_ ? number : number - 1),
           data.data(), data.size());
  return data;
}

void RegisterLayout::write(std::size_t number, const std::uint8_t* data) const {
  const auto value = static_cast<std::uint32_t>(from_bytes(data, bytes(number)));
  if (value == from_bytes(read(number).data(), bytes(number))) return;  // a debugger may write all to change one
  if (number != pc_number_) return processor_.write_register(number < pc_number_ ? number : number - 1, value);
  const Architecture& architecture = processor_.architecture();
  processor_.set_pc((value - value % architecture.unit_bytes) % architecture.spaces[architecture.code_space].size);
}

}  // namespace eccvp
