#pragma once

#include <cstdint>

#include "eccvp/models/common/bits.hpp"
#include "eccvp/models/cpu/armv6m/state.hpp"

namespace eccvp::armv6m {

/// ARMv6-M's registers, memory and stack, in the terms that its instructions are written in.
template <class Base>
class Machine : public Base {
 public:
  using Base::Base;
  using Base::state;

  std::uint32_t reg(unsigned number) const { return state().r[number]; }
  void set_reg(unsigned number, std::uint32_t value) const { state().r[number] = value; }

  /// For the few fields that can name the PC, which reads four bytes ahead.
  std::uint32_t any_reg(unsigned number) const { return number == pc_register ? this->pc() + 4 : reg(number); }

  std::uint32_t sp() const { return reg(sp_register); }

  /// Only the main stack's extent is followed: a process stack lies within the program's static data.
  void move_sp(std::uint32_t value) const {
    set_reg(sp_register, value & ~3U);
    if (!state().process_stack) this->stack_moved(sp());
  }

  std::uint32_t read(Address address, unsigned bytes = 4) {
    return this->load(memory_space, aligned(address, bytes), bytes);
  }

  void write(Address address, std::uint32_t value, unsigned bytes = 4) {
    this->store(memory_space, aligned(address, bytes), bytes, value);
  }

  /// Loads the listed registers, lowest first, and returns the address after them.
  Address read_list(Address address, std::uint32_t list) {
    for (aligned(address, 4); list != 0; list &= list - 1, address += 4) {
      set_reg(__builtin_ctz(list), this->load(memory_space, address, 4));
    }
    return address;
  }

  Address write_list(Address address, std::uint32_t list) {
    for (aligned(address, 4); list != 0; list &= list - 1, address += 4) {
      this->store(memory_space, address, 4, reg(__builtin_ctz(list)));
    }
    return address;
  }

  /// A jump that takes the Thumb bit from bit 0 of its target.
  void exchange(Address target) {
    if (__builtin_expect(!bit(target, 0), 0)) this->control().leave_thumb();
    this->jump(target & ~1U);
  }

  /// The same, except that in a handler the highest addresses ask for a return from the exception.
  void exchange_or_return(Address target) {
    if (__builtin_expect(target >= 0xF0000000 && state().exception != 0, 0)) {
      this->control().request_return(target);
    } else {
      exchange(target);
    }
  }

 private:
  Address aligned(Address address, unsigned bytes) {
    if (__builtin_expect(address % bytes != 0, 0)) this->control().fault_unaligned(address, bytes);
    return address;
  }
};

}  // namespace eccvp::armv6m
