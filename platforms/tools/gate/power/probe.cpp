#include "eccvp/platforms/tools/gate/power/probe.hpp"

#include <algorithm>
#include <cstring>

#include "eccvp/platforms/support/input_error.hpp"

namespace eccvp::gate {

std::uint64_t Probe::Slice::value() const {
  if (first_bit == 0) return pin.get();
  std::uint64_t bits = 0;
  std::memcpy(&bits, pin.bytes() + first_bit / 8, std::min(sizeof bits, (pin.bits - first_bit + 7) / 8));
  return bits;
}

Probe::Probe(const rtl::Block& block, const Netlist& netlist) {
  for (std::size_t index = 0; index < netlist.ports.size(); ++index) {
    const Port& port = netlist.ports[index];
    port_words_.push_back(slices_.size());
    if (port.name == netlist.clock) continue;
    const rtl::Pin pin = block.port(port.name);
    if (pin.bits != port.bits.size() || pin.is_input != port.is_input) {
      throw InputError("{}: its sources and its compiled RTL differ in the pin {}; build it again", netlist.name,
                       port.name);
    }
    for (std::size_t bit = 0; bit < pin.bits; bit += 64) slices_.push_back({pin, index, bit});
  }
}

void Probe::sample(std::uint64_t* row) const {
  for (const Slice& slice : slices_) *row++ = slice.value();
}

void Probe::drive(Simulator& simulator, const std::uint64_t* row) const {
  for (const Slice& slice : slices_) {
    const std::uint64_t value = *row++;
    if (slice.pin.is_input) simulator.drive(slice.port, value, slice.first_bit);
  }
}

std::string Probe::difference(const Simulator& simulator, const std::uint64_t* row) const {
  for (const Slice& slice : slices_) {
    const std::uint64_t expected = *row++;
    if (slice.pin.is_input) continue;
    const std::uint64_t found = simulator.read(slice.port, slice.first_bit);
    if (found == expected) continue;
    return fmt::format("{}{} is {:#x} in the netlist, but {:#x} in the RTL", slice.pin.name,
                       slice.first_bit == 0 ? "" : fmt::format(" from bit {}", slice.first_bit), found, expected);
  }
  return {};
}

}  // namespace eccvp::gate
