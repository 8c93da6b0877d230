#include "eccvp/models/accel/hw_multiplier.hpp"

#include <utility>

#include <fmt/format.h>

namespace eccvp {
namespace {

std::uint16_t zero_extended(std::uint32_t value, const RegisterAccess& access) {
  return access.lane + access.bytes == 1 ? value & 0xFF : value;
}

}  // namespace

HwMultiplier::HwMultiplier(const sc_core::sc_module_name& name, Board& board, const Settings& /*settings*/)
    : Device(name, board) {
  for (const auto& [label, index] : {std::pair("MPY", mpy), {"MPYS", mpys}, {"MAC", mac}, {"MACS", macs}}) {
    add(label, index)
        .reads([this](Cycles) { return first_; })
        .writes([this, operation = index](std::uint32_t value, RegisterAccess& access) {
          first_ = zero_extended(value, access);
          operation_ = operation;
        });
  }
  Register& second = add("OP2", op2);
  second.writes([this, &second](std::uint32_t value, RegisterAccess& access) {
    second.value = zero_extended(value, access);
    multiply(second.value, access.now);
  });
}

Register& HwMultiplier::add(const char* label, Index index) { return registers().add(label, 2 * index, 2); }

Register& HwMultiplier::add_result(const char* label, Index index) {
  Register& result = add(label, index);
  return result
      .writes([&result](std::uint32_t value, RegisterAccess& access) { result.value = zero_extended(value, access); })
      .after_read([this, label](RegisterAccess& access) {
        if (access.now < ready_) report_early_read(label);
      });
}

void HwMultiplier::multiply(std::uint16_t second, Cycles now) {
  const bool is_signed = operation_ == mpys || operation_ == macs;
  const std::uint32_t product =
      is_signed ? sign_extend(first_, 16) * sign_extend(second, 16) : std::uint32_t{first_} * second;
  const std::uint64_t sum = std::uint64_t{product} + (operation_ >= mac ? high_.value << 16 | low_.value : 0);
  low_.value = sum & 0xFFFF;
  high_.value = sum >> 16 & 0xFFFF;
  extension_.value = is_signed ? 0xFFFF * bit(sum, 31) : sum >> 32;
  ready_ = now + latency;
  multiplications_.add();
}

[[gnu::cold, gnu::noinline]] void HwMultiplier::report_early_read(const char* label) const {
  warn(
      fmt::format("{} is read before the product is ready, which a real part gets wrong; put an instruction between "
                  "the write to OP2 and a read through @Rn or @Rn+",
                  label));
}

ComponentType hw_multiplier_type() {
  return {
      "hw-multiplier", "The MSP430's memory-mapped 16 x 16 multiplier", Role::device, {}, factory_of<HwMultiplier>()};
}

}  // namespace eccvp
