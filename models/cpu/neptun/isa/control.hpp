// What has a word to itself: jumps and calls, the stack, and the load that waits for its data.

#pragma once

#include "eccvp/models/cpu/neptun/isa/formats.hpp"

namespace eccvp::neptun {

struct Ldr : Fields<true> {
  static constexpr Operation about{0x20, "ldr", "dn", Unit::sequencer, timing::load_register, "Reads into m and d"};
  static constexpr Row row = row_of(about).accesses().takes(input::none, input::last_load);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, m.read(m.address(o)), false);
  }
};

struct Push : Fields<false> {
  static constexpr Operation about{0x21, "push", "b", Unit::sequencer, timing::push, "Lowers sp, and writes y there"};
  static constexpr Row row = row_of(about).accesses().subtracts(input::fixed_register<sp>, input::none);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.push(m.source(o.b, o));
  }
};

struct Pop : Fields<false> {
  static constexpr Operation about{
      0x22, "pop", "d", Unit::sequencer, timing::pop, "Reads [sp] into m and d; raises sp"};
  static constexpr Row row = row_of(about).accesses().adds(input::fixed_register<sp>, input::none);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, m.pop(), false);
  }
};

/// The upper bits of a target are not decoded.
struct ToTarget {
  static void decode(Decoded& decoded) { decoded.operands.k %= space_words; }
};

struct Jmp : ToTarget {
  static constexpr Operation about{0x28, "jmp", "k", Unit::sequencer, timing::jump, "Jumps"};
  static constexpr Row row = row_of(about).flows(Flow::jump).takes(input::none, input::k);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.branch_to_word(true, o.k);
  }
};

struct Call : ToTarget {
  static constexpr Operation about{
      0x29, "call", "k", Unit::sequencer, timing::call, "Pushes the next address, and jumps"};
  static constexpr Row row = row_of(about).flows(Flow::call).subtracts(input::fixed_register<sp>, input::none);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.push(m.next_pc() / program_word_bytes % space_words);
    m.branch_to_word(true, o.k);
  }
};

struct Ret : engine::Definition {
  static constexpr Operation about{
      0x2A, "ret", "", Unit::sequencer, timing::ret, "Pops an address into m, and jumps there"};
  static constexpr Row row = row_of(about).flows(Flow::ret).adds(input::fixed_register<sp>, input::none);
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.branch_to_word(true, m.pop());
  }
};

template <Flag flag, bool value>
struct Branch : ToTarget {
  static constexpr unsigned index = 2 * flag + value;
  static constexpr Operation about{
      0x2C + index,
      std::array{"bcc", "bcs", "bne", "beq"}[index],
      "k",
      Unit::sequencer,
      timing::jump,
      std::array{"Jumps if C is clear", "Jumps if C is set", "Jumps if Z is clear", "Jumps if Z is set"}[index]};
  static constexpr Row row = row_of(about).branches(timing::jump).takes(input::none, input::k);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.branch_to_word(m.flag(flag) == value, o.k);
  }
};

using Control =
    List<Ldr, Push, Pop, Jmp, Call, Ret, Branch<C, false>, Branch<C, true>, Branch<Z, false>, Branch<Z, true>>;

}  // namespace eccvp::neptun
