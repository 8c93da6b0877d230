#pragma once

#include <cstdint>

#include "eccvp/models/cpu/mcs51/state.hpp"

namespace eccvp::mcs51 {

/// The 8051's registers, memories and stack, in the terms that its instructions are written in.
template <class Base>
class Machine : public Base {
 public:
  using Base::Base;
  using Base::state;

  std::uint8_t sfr(Sfr address) const { return state().sfr[address]; }
  void set_sfr(Sfr address, std::uint8_t value) const { state().sfr[address] = value; }

  std::uint8_t a() const { return sfr(ACC); }
  void set_a(std::uint8_t value) const { set_sfr(ACC, value); }

  /// The selected data pointer. DPS stays 0 on a core that has only one.
  std::uint16_t dptr() const { return state().sfr[dptr_address()] | state().sfr[dptr_address() + 1] << 8; }
  void set_dptr(std::uint16_t value) const {
    const unsigned low = dptr_address();
    state().sfr[low] = value;
    state().sfr[low + 1] = value >> 8;
  }

  /// Where a register of the current bank lies in the internal RAM.
  std::uint8_t register_address(unsigned number) const { return (sfr(PSW) & bank_bits) | number; }

  /// The half of the internal RAM that every part has, and that registers and direct addresses reach.
  std::uint8_t read_lower(std::uint8_t address) { return this->load_pinned(iram_space, address); }
  void write_lower(std::uint8_t address, std::uint8_t value) { this->store_pinned(iram_space, address, value); }

  std::uint8_t read_iram(std::uint8_t address) { return this->load(iram_space, address, 1); }
  void write_iram(std::uint8_t address, std::uint8_t value) { this->store(iram_space, address, 1, value); }
  std::uint8_t read_xram(std::uint16_t address) { return this->load(xram_space, address, 1); }
  void write_xram(std::uint16_t address, std::uint8_t value) { this->store(xram_space, address, 1, value); }
  std::uint8_t read_code(std::uint16_t address) { return this->load(code_space, address, 1); }

  /// A direct address is part of the instruction, so these two branch on no guest value.
  std::uint8_t read_direct(std::uint8_t address) {
    if (__builtin_expect(address < first_sfr, 1)) return read_lower(address);
    return is_datapath(address) ? state().sfr[address] : this->load(sfr_space, address, 1);
  }

  void write_direct(std::uint8_t address, std::uint8_t value) {
    if (__builtin_expect(address < first_sfr, 1)) {
      write_lower(address, value);
    } else if (is_datapath(address)) {
      state().sfr[address] = value;
    } else {
      this->store(sfr_space, address, 1, value);
    }
  }

  /// Makes room for a byte on the stack, and returns its address.
  std::uint8_t grow_stack() const {
    const std::uint8_t top = ++state().sfr[SP];
    this->stack_moved(top);
    return top;
  }

  std::uint8_t pop() { return read_iram(state().sfr[SP]--); }

  void push_return(Address address) {
    write_iram(grow_stack(), address);
    write_iram(grow_stack(), address >> 8);
  }

  Address pop_return() {
    const Address high = pop();
    return high << 8 | pop();
  }

 private:
  /// The registers that compiled code names all the time, and that set nothing off.
  static bool is_datapath(std::uint8_t address) {
    return (address | (ACC ^ B)) == B || (address | 1) == DPH || address == P2;
  }

  unsigned dptr_address() const { return DPL + 2 * sfr(DPS); }
};

}  // namespace eccvp::mcs51
