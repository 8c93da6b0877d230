#include "eccvp/models/cpu/msp430/core.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "eccvp/models/cpu/engine/machine.hpp"
#include "eccvp/models/cpu/msp430/addressing.hpp"
#include "eccvp/models/cpu/msp430/machine.hpp"
#include "eccvp/models/cpu/msp430/timing.hpp"

namespace eccvp::msp430 {
namespace {

constexpr unsigned non_maskable_vector = 14;
constexpr unsigned reset_vector = 15;

constexpr Address address_of(unsigned vector) { return 0xFFE0 + word * vector; }

std::string other_msp430_part(const BuildTarget& target) {
  constexpr unsigned isa_tag = 4, extended_isa = 2, extended_machine = 45;
  const bool extended =
      target.attribute("mspabi", isa_tag) == extended_isa || (target.flags & 0xFF) == extended_machine;
  return extended ? "MSP430X" : "";
}

}  // namespace

const Architecture& architecture() {
  constexpr std::uint16_t em_msp430 = 105;
  static const Architecture msp430{"msp430",
                                   em_msp430,
                                   {{"memory", 0x10000, word}},
                                   /*code_space=*/memory_space,
                                   /*data_space=*/memory_space,
                                   /*device_space=*/memory_space,
                                   /*unit_bytes=*/word,
                                   /*fetch_bytes=*/word,
                                   /*call_bytes=*/word,
                                   /*stack_grows_up=*/false,
                                   {/*clr r12*/ {0x0C, 0x43}, /*ret*/ {0x30, 0x41}},
                                   {/*pc_number=*/0, /*pc_bytes=*/word, {}},
                                   other_msp430_part};
  return msp430;
}

Core::Core(std::string name, Board& board, engine::TimingTable timings)
    : Engine(std::move(name), board, msp430::architecture(), instruction_set(), std::move(timings)) {}

void Core::add_mulacc() {
  space(memory_space)
      .own_registers()
      .add("MODE", mode_address, word)
      .reads([this](Cycles) { return state.mode; })
      .writes([this](std::uint16_t value, auto&) {
        state.mode = value & mulacc_mode;
        leave_fast_path();
      });
}

void Core::write_status(std::uint16_t value) {
  if ((value & sr::gie) != 0 && !interrupts_enabled()) hold_interrupts();
  restore_status(value);
}

void Core::restore_status(std::uint16_t value) {
  if ((value & sr::controls) != state.r[SR]) leave_fast_path();
  state.set_status(value);
  if ((value & sr::cpuoff) != 0) {
    sleep();
  } else {
    wake();
  }
}

Address Core::handler_of(unsigned vector) {
  std::array<std::uint8_t, word> bytes{0xFF, 0xFF};
  space(memory_space).untimed(AccessKind::read, address_of(vector), bytes.data(), bytes.size(), now());
  return aligned(from_bytes(bytes.data(), word));
}

Address Core::reset_state() {
  state = {};
  return handler_of(reset_vector);
}

std::uint64_t Core::awaited_lines(engine::ProcessorBase& running) const {
  std::array<std::uint8_t, word * non_maskable_vector> table{};
  running.peek(memory_space, address_of(0), table.data(), table.size());
  std::vector<Address> handlers;
  for (std::size_t at = 0; at < table.size(); at += word) handlers.push_back(from_bytes(&table[at], word));
  return lines_with_own_handler(handlers);
}

/// LPM2 and LPM3 stop SMCLK, and LPM4 the crystal too.
SleepState Core::sleep_state(engine::ProcessorBase& running) const {
  const std::uint32_t status = running.read_register(SR - 1);
  if ((status & sr::scg1) == 0) return SleepState::clock_running;
  return (status & sr::oscoff) == 0 ? SleepState::clock_stopped : SleepState::power_gated;
}

bool Core::take_interrupt() {
  Interrupts& lines = board().interrupts;
  const std::uint64_t requests = (lines.take_edges() & 1U << non_maskable_vector) |
                                 (interrupts_enabled() ? lines.levels() & low_bits(non_maskable_vector) : 0);
  if (requests == 0) return false;
  const unsigned vector = 63 - __builtin_clzll(requests);
  const Address return_to = pc();
  wake();
  enter_handler(handler_of(vector));
  lines.acknowledge(vector, now());
  engine::perform<Machine>(*this, timing::interrupt, [&](auto& m) {
    m.push(return_to);
    m.push(m.status());
    m.restore_status(m.status() & sr::scg0);
    m.jump(aligned(m.read(address_of(vector))));
  });
  return true;
}

std::string Core::render(std::string_view syntax, const engine::Operands& operands) const {
  return fmt::format(fmt::runtime(syntax), fmt::arg("size", width_of(operands) == byte ? ".b" : ""),
                     fmt::arg("source", source_text(operands)), fmt::arg("destination", destination_text(operands)),
                     fmt::arg("r", operands.r), fmt::arg("d", operands.d), fmt::arg("k", operands.k));
}

// The PC is r0, and is not listed: register n has index n - 1.

const std::vector<RegisterInfo>& Core::registers() const {
  static const std::vector<RegisterInfo> names = [] {
    std::vector<RegisterInfo> all;
    for (unsigned number = SP; number < State().r.size(); ++number) all.push_back({register_name(number), word});
    return all;
  }();
  return names;
}

std::uint32_t Core::read_register(std::size_t index) const {
  return index + 1 == SR ? state.status() : state.r.at(index + 1);
}

void Core::read_registers(std::vector<std::uint32_t>& values) const {
  std::copy(state.r.begin() + 1, state.r.end(), values.begin());
  values[SR - 1] = state.status();
}

void Core::write_register(std::size_t index, std::uint32_t value) {
  const std::size_t number = index + 1;
  if (number == SP) {
    stack_written(std::exchange(state.r[SP], aligned(value)));
  } else if (number == SR) {
    restore_status(value);
  } else if (number != CG) {
    state.r.at(number) = value;
  }
}

}  // namespace eccvp::msp430
