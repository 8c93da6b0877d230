#pragma once

#include <cstdint>
#include <type_traits>

#include "eccvp/models/cpu/engine/values.hpp"
#include "eccvp/models/cpu/msp430/state.hpp"

namespace eccvp::msp430 {

using namespace engine::values;

/// An operand's size in bytes.
enum Width : std::uint8_t { byte = 1, word = 2 };

/// Bit 0 of a word's address is ignored.
template <class T>
constexpr T aligned(T address, Width width = word) {
  return address & (0x10000 - width);
}

/// The MSP430's registers, memory and stack, in the terms that its instructions are written in.
template <class Base>
class Machine : public Base {
 public:
  using Base::Base;

  U16<Base> reg(unsigned number) const {
    if constexpr (!std::is_integral_v<U16<Base>>) {  // so that a translation knows immediates and absolute addresses
      if (number == CG) return 0;
    }
    return this->get(&State::r, number);
  }

  void set_reg(unsigned number, U16<Base> value) const { this->set(&State::r, number, value); }

  void move_stack_pointer(U16<Base> value) const {
    set_reg(SP, aligned(value));
    this->stack_moved(reg(SP));
  }

  void set_stack_pointer(U16<Base> value) {
    const U16<Base> from = reg(SP);
    set_reg(SP, aligned(value));
    this->stack_written(from, reg(SP));
  }

  U16<Base> status() const {
    U16<Base> value = reg(SR);
    for (const Flag flag : {C, Z, N, V}) value = value | this->flag(flag) << place_in_status(flag);
    return value;
  }

  /// Mostly, as in CLRC, only flags change.
  void set_status(U16<Base> value) {
    const U16<Base> controls = value & sr::controls;
    if (this->known((controls != reg(SR)) | ((controls & sr::cpuoff) != 0)))
      return this->control().write_status(this->known(value));
    for (const Flag flag : {C, Z, N, V}) this->set_flag(flag, bit(value, place_in_status(flag)));
  }

  void restore_status(U16<Base> value) { this->control().restore_status(this->known(value)); }

  U16<Base> read(U16<Base> address, Width width = word) {
    return this->load(memory_space, aligned(address, width), width);
  }

  void write(U16<Base> address, U16<Base> value, Width width = word) {
    this->store(memory_space, aligned(address, width), width, value);
  }

  /// For a word that is likely to be a device's register.
  U16<Base> read_device(U32<Base> address) { return this->load_latched(memory_space, address & 0xFFFE, word); }
  void write_device(U32<Base> address, U16<Base> value) {
    this->store_latched(memory_space, address & 0xFFFE, word, value);
  }

  /// Returns a pointer register, and steps it.
  U16<Base> step(unsigned pointer, int distance) const {
    const U16<Base> address = reg(pointer);
    set_reg(pointer, address + distance);
    return address;
  }

  void push(U16<Base> value, Width width = word) {
    step(SP, -word);
    this->stack_moved(reg(SP));
    write(reg(SP), value, width);
  }

  U16<Base> pop() { return read(step(SP, word)); }
};

}  // namespace eccvp::msp430
