#pragma once

#include <cstdint>

#include "eccvp/models/cpu/msp430/state.hpp"

namespace eccvp::msp430 {

/// An operand's size in bytes.
enum Width : std::uint8_t { byte = 1, word = 2 };

/// Bit 0 of a word's address is ignored.
constexpr std::uint16_t aligned(std::uint16_t address, Width width = word) { return address & -width; }

/// The MSP430's registers, memory and stack, in the terms that its instructions are written in.
template <class Base>
class Machine : public Base {
 public:
  using Base::Base;
  using Base::state;

  std::uint16_t reg(unsigned number) const { return state().r[number]; }
  void set_reg(unsigned number, std::uint16_t value) const { state().r[number] = value; }

  void set_stack_pointer(std::uint16_t value) const {
    set_reg(SP, aligned(value));
    this->stack_loaded(reg(SP));
  }

  std::uint16_t status() const { return state().status(); }
  void set_status(std::uint16_t value) { this->control().write_status(value); }
  void restore_status(std::uint16_t value) { this->control().restore_status(value); }

  std::uint16_t read(std::uint16_t address, Width width = word) {
    return this->load(memory_space, aligned(address, width), width);
  }

  void write(std::uint16_t address, std::uint16_t value, Width width = word) {
    this->store(memory_space, aligned(address, width), width, value);
  }

  /// For a word that is likely to be a device's register.
  std::uint16_t read_device(Address address) { return this->load_latched(memory_space, address & 0xFFFE, word); }
  void write_device(Address address, std::uint16_t value) {
    this->store_latched(memory_space, address & 0xFFFE, word, value);
  }

  /// Returns a pointer register, and steps it.
  std::uint16_t step(unsigned pointer, int distance) const {
    const std::uint16_t address = reg(pointer);
    set_reg(pointer, address + distance);
    return address;
  }

  void push(std::uint16_t value, Width width = word) {
    step(SP, -word);
    this->stack_moved(reg(SP));
    write(reg(SP), value, width);
  }

  std::uint16_t pop() { return read(step(SP, word)); }
};

}  // namespace eccvp::msp430
