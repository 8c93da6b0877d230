#include "eccvp/models/cpu/armv6m/core.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace eccvp::armv6m {
namespace {

constexpr unsigned first_flag = 28;  // in the xPSR
constexpr unsigned thumb_flag = 24;

/// The operand of the BKPT that calls the host.
constexpr unsigned semihosting_breakpoint = 0xAB;

/// What debuggers list after r0 to r14 and the xPSR.
constexpr std::size_t xpsr_index = 15;
constexpr std::array<SpecialRegister, 4> listed_specials{msp, psp, primask, control};

std::string register_name(unsigned number) {
  constexpr std::array named{"sp", "lr", "pc"};
  return number < sp_register ? fmt::format("r{}", number) : named.at(number - sp_register);
}

std::string special_name(unsigned number) {
  constexpr std::array<std::string_view, 10> low{"apsr", "iapsr", "eapsr", "xpsr", "",
                                                 "ipsr", "epsr",  "iepsr", "msp",  "psp"};
  if (number < low.size() && !low[number].empty()) return std::string(low[number]);
  return number == primask ? "primask" : number == control ? "control" : std::to_string(number);
}

std::string list_names(std::uint32_t list) {
  std::vector<std::string> names;
  for (unsigned number = 0; number <= pc_register; ++number) {
    if (bit(list, number)) names.push_back(register_name(number));
  }
  return fmt::format("{{{}}}", fmt::join(names, ", "));
}

/// By the attributes of Arm's ABI. Older architectures pass as long as the program is all Thumb-1.
std::string other_arm_part(const BuildTarget& target) {
  constexpr unsigned arch_tag = 6, profile_tag = 7, arm_isa_tag = 8;
  constexpr std::uint64_t v6t2 = 8, v7 = 10, v7e_m = 13, v8_m_baseline = 16;
  const std::uint64_t arch = target.attribute("aeabi", arch_tag);
  const bool m_profile = target.attribute("aeabi", profile_tag) == 'M';
  if (arch == v6t2 || arch == v7 || arch >= v7e_m) {
    if (!m_profile) return "an A- or R-profile core with Thumb-2";
    return arch == v7 ? "ARMv7-M" : arch == v7e_m ? "ARMv7E-M" : arch >= v8_m_baseline ? "ARMv8-M" : "Thumb-2";
  }
  const auto keil = target.notes.find("BuildAttributes");
  if (keil != target.notes.end() && keil->second.find("THM_ISAv4") != std::string::npos) return "a core with Thumb-2";
  return !m_profile && target.attribute("aeabi", arm_isa_tag) != 0 ? "a core with the 32-bit Arm instruction set" : "";
}

}  // namespace

const Architecture& architecture() {
  constexpr std::uint16_t em_arm = 40;
  static const Architecture armv6m{
      "armv6m",
      em_arm,
      {{"memory", 1ULL << 32, 4}},
      /*code_space=*/memory_space,
      /*data_space=*/memory_space,
      /*device_space=*/memory_space,
      /*unit_bytes=*/2,
      /*fetch_bytes=*/4,
      /*call_bytes=*/0,
      /*stack_grows_up=*/false,
      {/*movs r0, #0*/ {0x00, 0x20}, /*bx lr*/ {0x70, 0x47}},
      {pc_register,
       /*pc_bytes=*/4,
       {{"org.gnu.gdb.arm.m-profile", 0}, {"org.gnu.gdb.arm.m-system", /*after the PC and xPSR*/ xpsr_index + 2}}},
      other_arm_part,
      "vector_table"};
  return armv6m;
}

Core::Core(std::string name, Board& board, const Options& options)
    : Engine(std::move(name), board, armv6m::architecture(), instruction_set(), timing_table(options.timing)),
      options_(options),
      nvic_(board, space(memory_space).own_registers(), state.exception, state.event),
      sys_tick_(board, space(memory_space).own_registers(), nvic_),
      semihosting_(*this, space(memory_space), board),
      fault_handler_overdue_(board.timeline, [this](Cycles) { halt(); }) {
  if (!options.timing.mulacc) return;
  space(memory_space)
      .own_registers()
      .add("MODE", mode_register, 4)
      .reads([this](Cycles) { return state.mode; })
      .writes([this](std::uint32_t value, auto&) {
        state.mode = value & mulacc_mode;
        leave_fast_path();
      });
}

Address Core::reset_state() {
  state = {};
  nvic_.reset(options_.vector_table);
  sys_tick_.reset();
  fault_handler_overdue_.set(never);
  exc_return_.reset();
  first_fault_.reset();
  entering_ = no_exception;

  state.r[sp_register] = peek_word(nvic_.vector_address(0)) & ~3U;
  state.r[lr_register] = ~0U;
  const Address start = peek_word(nvic_.vector_address(1));
  return bit(start, 0) ? start & ~1U : no_start;
}

/// Where nothing answers, it reads like erased memory.
std::uint32_t Core::peek_word(Address address) {
  std::array<std::uint8_t, 4> bytes{0xFF, 0xFF, 0xFF, 0xFF};
  space(memory_space).untimed(AccessKind::read, address, bytes.data(), bytes.size(), now());
  return from_bytes(bytes.data(), bytes.size());
}

std::uint32_t Core::xpsr() const {
  std::uint32_t value = std::uint32_t{state.thumb} << thumb_flag | state.exception;
  for (unsigned flag = V; flag <= N; ++flag) value |= std::uint32_t{state.flags[flag]} << (first_flag + flag);
  return value;
}

void Core::set_flags(std::uint32_t psr) {
  for (unsigned flag = V; flag <= N; ++flag) state.flags[flag] = bit(psr, first_flag + flag);
}

void Core::set_psr(std::uint32_t psr) {
  set_flags(psr);
  state.thumb = bit(psr, thumb_flag);
}

void Core::select_stack(bool process) {
  if (std::exchange(state.process_stack, process) != process) std::swap(state.r[sp_register], state.other_sp);
}

std::uint32_t Core::special(unsigned number) const {
  switch (number) {
    case msp:
    case psp: return state.process_stack == (number == psp) ? state.r[sp_register] : state.other_sp;
    case primask: return state.masked;
    case control: return state.process_stack << 1;
    default:  // in a view of the xPSR, bit 0 adds the exception, bit 2 drops the flags, and the Thumb bit never shows
      if (number >= msp) return 0;
      return (bit(number, 0) ? state.exception : 0) | (bit(number, 2) ? 0 : xpsr() & ~0U << first_flag);
  }
}

std::uint32_t Core::read_special(unsigned number) {
  if (number == psp) watch_handler_stores();
  return special(number);
}

void Core::set_special(unsigned number, std::uint32_t value) {
  const Address sp = stack_pointer();
  switch (number) {
    case msp:
    case psp: (state.process_stack == (number == psp) ? state.r[sp_register] : state.other_sp) = value & ~3U; break;
    case primask:
      state.masked = bit(value, 0);
      if (!state.masked) leave_fast_path();
      break;
    case control:
      if (state.exception == no_exception) select_stack(bit(value, 1));
      break;
    default:
      if (number <= xpsr_view) set_flags(value);
  }
  if (stack_pointer() != sp) stack_written(sp);
}

void Core::breakpoint(unsigned number, Cycles now) {
  if (number != semihosting_breakpoint || !options_.semihosting) {
    throw engine::Fault(engine::Fault::Kind::instruction, fmt::format("bkpt {:#x} without a debugger", number));
  }
  state.r[0] = semihosting_.call(state.r[0], state.r[1], now);
}

Core::Server Core::host_for(engine::ProcessorBase& running) const {
  if (!options_.semihosting) return {};
  return [&running, host = engine::Semihosting(running, running.space(memory_space), running.board())](
             const engine::Decoded& decoded) mutable -> std::optional<std::uint32_t> {
    const bool is_call =
        decoded.operands.k == semihosting_breakpoint && decoded.instruction->row->syntax.text().substr(0, 4) == "bkpt";
    if (!is_call) return std::nullopt;
    return host.call(running.read_register(0), running.read_register(1), running.now());
  };
}

void Core::fault_unaligned(Address address, unsigned bytes) {
  throw engine::Fault(engine::Fault::Kind::access, fmt::format("unaligned {}-byte access at {:#x}", bytes, address));
}

const std::vector<RegisterInfo>& Core::registers() const {
  static const std::vector<RegisterInfo> names = [] {
    std::vector<RegisterInfo> all;
    for (unsigned i = 0; i < xpsr_index; ++i) all.push_back({register_name(i), 4});
    all.push_back({"xpsr", 4});
    for (const SpecialRegister number : listed_specials) all.push_back({special_name(number), 4});
    return all;
  }();
  return names;
}

std::uint32_t Core::read_register(std::size_t index) const {
  if (index > xpsr_index) return special(listed_specials.at(index - xpsr_index - 1));
  return index == xpsr_index ? xpsr() : state.r[index];
}

void Core::read_registers(std::vector<std::uint32_t>& values) const {
  std::copy_n(state.r.begin(), xpsr_index, values.begin());
  for (std::size_t i = xpsr_index; i < values.size(); ++i) values[i] = Core::read_register(i);
}

void Core::write_register(std::size_t index, std::uint32_t value) {
  if (index > xpsr_index) {
    set_special(listed_specials.at(index - xpsr_index - 1), value);
  } else if (index == xpsr_index) {
    set_psr(value);
    leave_fast_path();
  } else if (index == sp_register) {
    set_special(state.process_stack ? psp : msp, value);
  } else {
    state.r[index] = value;
  }
}

std::string Core::render(std::string_view syntax, const engine::Operands& operands) const {
  return fmt::format(fmt::runtime(syntax), fmt::arg("d", register_name(operands.d)),
                     fmt::arg("n", register_name(operands.n)), fmt::arg("r", register_name(operands.r)),
                     fmt::arg("k", operands.k), fmt::arg("list", list_names(operands.k)),
                     fmt::arg("special", special_name(operands.k)));
}

}  // namespace eccvp::armv6m
