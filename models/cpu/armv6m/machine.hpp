#pragma once

#include <cstdint>

#include "eccvp/models/common/bits.hpp"
#include "eccvp/models/cpu/armv6m/state.hpp"
#include "eccvp/models/cpu/engine/values.hpp"

namespace eccvp::armv6m {

using namespace engine::values;

/// ARMv6-M's registers, memory and stack, in the terms that its instructions are written in.
template <class Base>
class Machine : public Base {
 public:
  using Base::Base;
  using Base::get;
  using Base::known;

  U32<Base> reg(unsigned number) const { return get(&State::r, number); }
  void set_reg(unsigned number, U32<Base> value) const { this->set(&State::r, number, value); }

  /// For the few fields that can name the PC, which reads four bytes ahead.
  U32<Base> any_reg(unsigned number) const { return number == pc_register ? this->pc() + 4 : reg(number); }

  U32<Base> sp() const { return reg(sp_register); }

  void move_sp(U32<Base> value) const {
    set_reg(sp_register, value & ~3U);
    this->stack_moved(sp());
  }

  /// With a value that may be another stack's.
  void load_sp(U32<Base> value) {
    const U32<Base> from = sp();
    set_reg(sp_register, value & ~3U);
    this->stack_written(from, sp());
  }

  U32<Base> read(U32<Base> address, unsigned bytes = 4) {
    return this->load(memory_space, aligned(address, bytes), bytes);
  }

  void write(U32<Base> address, U32<Base> value, unsigned bytes = 4) {
    this->store(memory_space, aligned(address, bytes), bytes, value);
  }

  /// Loads the listed registers, lowest first, and returns the address after them.
  U32<Base> read_list(U32<Base> address, std::uint32_t list) {
    for (aligned(address, 4); list != 0; list &= list - 1, address = address + 4) {
      set_reg(__builtin_ctz(list), this->load(memory_space, address, 4));
    }
    return address;
  }

  U32<Base> write_list(U32<Base> address, std::uint32_t list) {
    for (aligned(address, 4); list != 0; list &= list - 1, address = address + 4) {
      this->store(memory_space, address, 4, reg(__builtin_ctz(list)));
    }
    return address;
  }

  /// A jump that takes the Thumb bit from bit 0 of its target.
  void exchange(U32<Base> target) {
    if (__builtin_expect(!known(bit(target, 0)), 0)) this->control().leave_thumb();
    this->jump(target & ~1U);
  }

  /// The same, except that in a handler the highest addresses ask for a return from the exception.
  void exchange_or_return(U32<Base> target) {
    if (__builtin_expect(known(target >= 0xF0000000) && known(get(&State::exception) != 0), 0)) {
      this->control().request_return(known(target));
    } else {
      exchange(target);
    }
  }

 private:
  U32<Base> aligned(U32<Base> address, unsigned bytes) {
    if (__builtin_expect(known(address % bytes) != 0, 0)) this->control().fault_unaligned(known(address), bytes);
    return address;
  }
};

}  // namespace eccvp::armv6m
