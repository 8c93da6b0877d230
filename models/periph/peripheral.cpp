#include "eccvp/models/periph/peripheral.hpp"

#include <utility>

namespace eccvp {

Peripheral::Peripheral(const Chip& chip)
    : chip_(chip), alarm_(chip.board.timeline, [this](Cycles due) { catch_up(due); }) {
  chip.board.on_reset.emplace_back([this](Cycles now) {
    now_ = now;
    at(now, [this] { reset(); });
  });
}

Register& Peripheral::add(std::string name, Address address, unsigned bytes, std::uint32_t reset_value) {
  Register& added = chip_.bank.add(std::move(name), address, bytes, reset_value);
  return added
      .reads([this, &added](Cycles now) {
        catch_up(now);
        return added.value;
      })
      .writes([this, &added](std::uint32_t value, auto& access) { at(access.now, [&] { added.value = value; }); });
}

Register& Peripheral::add(std::string name, Address address, unsigned bytes, Getter get, Setter set) {
  return chip_.bank.add(std::move(name), address, bytes)
      .reads([this, get = std::move(get)](Cycles now) {
        catch_up(now);
        return get();
      })
      .writes([this, set = std::move(set)](std::uint32_t value, auto& access) { at(access.now, [&] { set(value); }); });
}

InterruptLine Peripheral::line_clearing(unsigned number, std::uint32_t& flags, std::uint32_t mask) {
  return {board().interrupts, number, [this, &flags, mask](Cycles now) { at(now, [&] { flags &= ~mask; }); }};
}

}  // namespace eccvp
