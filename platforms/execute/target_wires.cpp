#include "eccvp/platforms/execute/target_wires.hpp"

#include <algorithm>

namespace eccvp {

MemoryWires::Terms MemoryWires::move(AccessKind kind, Address offset, unsigned bytes, std::uint64_t value) {
  const bool is_write = kind == AccessKind::write;
  HeldWires& data = is_write ? written_ : read_;
  Terms terms{};
  Address word = offset / width_bytes_;
  for (unsigned lane = offset % width_bytes_; bytes != 0; lane = 0, ++word) {
    const unsigned moved = std::min(bytes, width_bytes_ - lane);
    const std::uint64_t lanes = low_bits(8 * moved) << 8 * lane;
    terms[address] += address_.drive(word);
    terms[is_write ? write_data : read_data] += data.drive((data.value & ~lanes) | (value << 8 * lane & lanes));
    ++terms[is_write ? writes : reads];
    if ((bytes -= moved) != 0) value >>= 8 * moved;
  }
  return terms;
}

DeviceWires::Terms DeviceWires::read(std::uint32_t value) { return {0, 0, read_.drive(value), bus_.drive(value)}; }

std::pair<DeviceWires::Terms, DeviceWires::WriteTerms> DeviceWires::write(Address offset, unsigned bytes,
                                                                          std::uint32_t value) {
  const auto written = registers_.try_emplace(offset).first;
  written->second.turn = ++turns_;
  const auto is_older = [](const auto& a, const auto& b) { return a.second.turn < b.second.turn; };
  const auto lower = std::max_element(registers_.begin(), written, is_older);
  const std::uint32_t other = lower != written ? lower->second.wires.value : 0;
  const MultiplierWires::Toggles product = MultiplierWires().drive(other, value, 8 * std::min(bytes, 4U));
  const unsigned changed = written->second.wires.drive(value);
  return {{changed, ones_of(value), 0, bus_.drive(value)},
          {1, ones_of(value), changed, product.products, product.sums.low + product.sums.high, product.sums.deep,
           ones_of(other)}};
}

}  // namespace eccvp
