#include "eccvp/models/rtl/core_driver.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "eccvp/models/cpu/engine/fault.hpp"

namespace eccvp::rtl {

CoreDriver::Port::Port(const Block& block, const std::string& name, std::size_t number, engine::AddressSpace& served)
    : index(number), pins(block, name), space(served) {
  if (pins.read_data.bits > 64 || pins.size.bits > 2) {
    throw std::invalid_argument(fmt::format("the RTL's {} port is wider than the limit of 64 bits", name));
  }
}

CoreDriver::CoreDriver(Block& block, Board& board, const Architecture& architecture, engine::AddressSpaces& spaces)
    : block_(block),
      board_(board),
      architecture_(architecture),
      stall_(block.optional_pin("stall_i")),
      requests_(block.optional_pin("irq_i")),
      acknowledge_(block.optional_pin("irq_ack_o")),
      acknowledged_line_(acknowledge_ ? block.pin("irq_id_o") : Pin{}) {
  const std::size_t code = architecture.code_space;
  const bool fetches_apart = static_cast<bool>(block.optional_pin(std::string(BusPins::fetch_port) + "_req_o"));
  for (std::size_t index = 0; index < architecture.spaces.size(); ++index) {
    const std::string& name = architecture.spaces[index].name;
    const bool holds_only_code = index == code && index != architecture.data_space;
    if (fetches_apart && holds_only_code && !block.optional_pin(name + "_req_o")) continue;
    Port& port = ports_.emplace_back(block, name, index, spaces.at(index));
    in_turn_.insert(index == code ? in_turn_.begin() : in_turn_.end(), &port);
  }
  if (fetches_apart) {
    in_turn_.insert(in_turn_.begin(), &ports_.emplace_back(block, BusPins::fetch_port, code, spaces.at(code)));
  }
}

void CoreDriver::prepare_reset() {
  for (Port& port : ports_) {
    port.pins.read_data.set(port.value = 0);
    port.pins.error.set(0);
  }
  drive_requests();
}

void CoreDriver::begin(Address pc) {
  pc_ = pc;
  traffic_.busy_cycles = 0;
  traffic_.fetches.clear();
  traffic_.accesses.clear();
  traffic_.fault.reset();
  traffic_.fatal = false;
}

bool CoreDriver::drive_requests() {
  if (levels_ == board_.interrupts.levels()) return false;
  requests_.set(levels_ = board_.interrupts.levels());
  return true;
}

void CoreDriver::cycle() {
  if (takes_interrupt()) board_.interrupts.acknowledge(acknowledged_line_.get(), now_);
  Cycles stall = 0;
  for (Port* port : in_turn_) {
    if (!port->pins.request.high()) continue;
    stall += serve(*port, now_ + stall);
    answer_now(*port);
  }
  block_.tick(now_++);
  ++traffic_.busy_cycles;
  if (stall != 0 && !stall_) {  // the clock of a core without the pin is stopped
    block_.stop_clock(stall);
    now_ += stall;
  } else if (stall != 0) {
    stall_.set(1);
    if (garbles_) garble_pending_reads();
    for (; stall > 0; --stall) {
      block_.settle();
      block_.tick(now_++);
    }
    stall_.set(0);
  }
  drive_requests();
  answer_all();
}

void CoreDriver::untimed_cycle() {
  for (Port* port : in_turn_) {
    if (!port->pins.request.high() || port->pins.write.high()) continue;
    read_untimed(*port);
    answer_now(*port);
  }
  block_.tick(never);
  answer_all();
}

void CoreDriver::answer_now(Port& port) {
  if (!port.pins.is_combinational || !std::exchange(port.answered, false)) return;
  port.pins.read_data.set(port.value);
  port.pins.error.set(port.failed);
  block_.settle();
}

void CoreDriver::answer_all() {
  for (Port* port : in_turn_) {
    if (!std::exchange(port->answered, false)) continue;
    port->pins.read_data.set(port->value);
    port->pins.error.set(port->failed);
  }
  block_.settle();
}

void CoreDriver::garble_pending_reads() {
  for (const Port& port : ports_) {
    if (port.answered && port.has_read) port.pins.read_data.set(~port.pins.read_data.get());
  }
}

/// Returns the stall.
Cycles CoreDriver::serve(Port& port, Cycles now) {
  const AccessKind kind = port.pins.kind();
  port.has_read = kind != AccessKind::write;
  if (kind == AccessKind::fetch) {
    traffic_.fetches.push_back({kind, static_cast<std::uint16_t>(traffic_.busy_cycles), 0});
    read_untimed(port);
    return charge_fetch(port, now);
  }
  if (traffic_.fatal) return 0;  // the run ends with this instruction, which must change nothing more
  const Address address = port.pins.first_address();
  RegisterAccess access{now, std::min(port.pins.bytes(), 4U)};
  port.answered = true;
  port.failed = false;
  try {
    std::uint32_t value = port.pins.written();
    if (kind == AccessKind::write) {
      port.space.write(address, value, access);
    } else {
      value = port.space.read(address, access);
      port.value = port.pins.on_lanes(value);
    }
    traffic_.accesses.push_back({kind, port.index, address, access.bytes, value, now});
  } catch (const engine::Fault& fault) {
    port.failed = true;
    traffic_.fault = fault.what();
    traffic_.fatal = !port.pins.error;
  }
  return access.stall;
}

void CoreDriver::read_untimed(Port& port) {
  const engine::Code code = port.space.code_at(port.pins.first_address(), now_);
  const unsigned bytes = port.pins.bytes();
  port.answered = true;
  port.failed = code.size < bytes;
  port.value = port.pins.on_lanes(port.failed ? low_bits(8 * bytes) : from_bytes(code.bytes.data(), bytes));
}

Cycles CoreDriver::charge_fetch(Port& port, Cycles now) {
  const unsigned bytes = architecture_.fetch_bytes;
  const Grant& grant = port.space.grant_at(pc_);
  return grant.costs && grant.lines == nullptr ? grant.costs->charge(AccessKind::fetch, 0, bytes)
                                               : port.space.fetch(pc_ - pc_ % bytes, bytes, now);
}

}  // namespace eccvp::rtl
