// Moves, loads, stores and the stack.

#pragma once

#include <type_traits>

#include "eccvp/models/cpu/armv6m/isa/arithmetic.hpp"

namespace eccvp::armv6m {

struct Movs : Definition {
  static constexpr Row row = alu("0000 0000 00rr rddd", "movs {d}, {r}", logic_flags).shifts(input::rr);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, result(m, m.reg(o.r)));
  }
};

struct MovsConstant : Definition {
  static constexpr Row row = alu("0010 0ddd kkkk kkkk", "movs {d}, #{k}", logic_flags).takes(input::none, input::k);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, result(m, o.k));
  }
};

/// Between any two registers, and without flags. Those that name the PC, or write the SP, have entries of their own.
struct Mov : Definition {
  static constexpr Row row = alu("0100 0110 drrr rddd", "mov {d}, {r}").takes(input::none, input::rr);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, m.reg(o.r));
  }
};

struct MovFromPc : Definition {
  static constexpr Row row = alu("0100 0110 d111 1ddd", "mov {d}, pc");
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, m.any_reg(pc_register));
  }
};

struct MovToSp : Definition {
  static constexpr Row row = alu("0100 0110 1rrr r101", "mov sp, {r}").accesses().takes(input::none, input::rr);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.load_sp(m.any_reg(o.r));
  }
};

// Addressing modes. Each has a field o, which tells its loads and stores apart.

template <unsigned bytes>
struct AtOffset : Scaled<bytes> {
  static constexpr Encoding encoding = "oooo okkk kknn nddd";
  static constexpr Syntax syntax = " {d}, [{n}, #{k}]";
  static constexpr std::array<InputOf, 2> inputs{input::rn, input::k};
  template <class M>
  static U32<M> address(M& m, const Operands& o) {
    return m.reg(o.n) + o.k;
  }
};

struct AtIndex : Definition {
  static constexpr Encoding encoding = "0101 ooor rrnn nddd";
  static constexpr Syntax syntax = " {d}, [{n}, {r}]";
  static constexpr std::array<InputOf, 2> inputs{input::rn, input::rr};
  template <class M>
  static U32<M> address(M& m, const Operands& o) {
    return m.reg(o.n) + m.reg(o.r);
  }
};

struct AtSp : Scaled<4> {
  static constexpr Encoding encoding = "1001 oddd kkkk kkkk";
  static constexpr Syntax syntax = " {d}, [sp, #{k}]";
  static constexpr std::array<InputOf, 2> inputs{sp_input, input::k};
  template <class M>
  static U32<M> address(M& m, const Operands& o) {
    return m.sp() + o.k;
  }
};

struct AtLiteral : Literal {
  static constexpr Encoding encoding = "0100 oddd kkkk kkkk";
  static constexpr Syntax syntax = " {d}, [pc, #{k}]";
  static constexpr std::array<InputOf, 2> inputs{input::none, input::k};
  template <class M>
  static U32<M> address(M& /*m*/, const Operands& o) {
    return o.j;
  }
};

template <class Value, class Where>
constexpr Row single_transfer(unsigned opcode, const Syntax& name, timing::Id timing) {
  const Syntax suffix = Syntax(std::is_signed_v<Value> ? "s" : "") + (sizeof(Value) == 1   ? "b"
                                                                      : sizeof(Value) == 2 ? "h"
                                                                                           : "");
  return Row{Where::encoding.fix('o', opcode), name + suffix + Where::syntax, timing}.accesses().takes(
      Where::inputs[0], Where::inputs[1]);
}

template <class Value, class Where, unsigned opcode>
struct Load : Where {
  static constexpr Row row = single_transfer<Value, Where>(opcode, "ldr", timing::load);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, Typed<M, Value>(m.read(Where::address(m, o), sizeof(Value))));
  }
};

template <class Value, class Where, unsigned opcode>
struct Store : Where {
  static constexpr Row row = single_transfer<Value, Where>(opcode, "str", timing::store);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.write(Where::address(m, o), m.reg(o.d), sizeof(Value));
  }
};

using Ldr = Load<std::uint32_t, AtOffset<4>, 0b01101>;
using Str = Store<std::uint32_t, AtOffset<4>, 0b01100>;
using Ldrh = Load<std::uint16_t, AtOffset<2>, 0b10001>;
using LdrSp = Load<std::uint32_t, AtSp, 1>;
using StrSp = Store<std::uint32_t, AtSp, 0>;

struct Ldm {
  static constexpr Row row =
      Row{"1100 1ddd kkkk kkkk", "ldmia {d}!, {list}", timing::load_multiple}.accesses().takes(input::rd);
  static void decode(Decoded& decoded) {
    RegisterList<>::decode(decoded);
    decoded.rejected |= bit(decoded.operands.k, decoded.operands.d);
  }
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, m.read_list(m.reg(o.d), o.k));
  }
};

/// With the base in the list there is no write-back. The base changes last, so that a fault leaves it as it was.
struct LdmOverBase : RegisterList<> {
  static constexpr Row row =
      Row{Ldm::row.encoding, "ldmia {d}, {list}", timing::load_multiple}.accesses().takes(input::rd);
  template <class M>
  static void run(M& m, const Operands& o) {
    const U32<M> address = m.read_list(m.reg(o.d), o.k & low_bits(o.d));
    const U32<M> base = m.read(address);
    m.read_list(address + 4, o.k & ~low_bits(o.d + 1));
    m.set_reg(o.d, base);
  }
};

struct Stm : RegisterList<> {
  static constexpr Row row =
      Row{"1100 0ddd kkkk kkkk", "stmia {d}!, {list}", timing::store_multiple}.accesses().takes(input::rd);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(o.d, m.write_list(m.reg(o.d), o.k));
  }
};

struct Push : RegisterList<lr_register> {
  static constexpr Row row = Row{"1011 010b kkkk kkkk", "push {list}", timing::push}.accesses().takes(sp_input);
  template <class M>
  static void run(M& m, const Operands& o) {
    const U32<M> lowest = m.sp() - 4 * o.n;
    m.write_list(lowest, o.k);
    m.move_sp(lowest);
  }
};

struct Pop : RegisterList<> {
  static constexpr Row row = Row{"1011 1100 kkkk kkkk", "pop {list}", timing::pop}.accesses().takes(sp_input);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.set_reg(sp_register, m.read_list(m.sp(), o.k));
  }
};

using Transfers =
    List<Movs, MovsConstant, MovToSp, MovFromPc, Mov, Ldr, Str, Ldrh, Store<std::uint16_t, AtOffset<2>, 0b10000>,
         Load<std::uint8_t, AtOffset<1>, 0b01111>, Store<std::uint8_t, AtOffset<1>, 0b01110>,
         Store<std::uint32_t, AtIndex, 0>, Store<std::uint16_t, AtIndex, 1>, Store<std::uint8_t, AtIndex, 2>,
         Load<std::int8_t, AtIndex, 3>, Load<std::uint32_t, AtIndex, 4>, Load<std::uint16_t, AtIndex, 5>,
         Load<std::uint8_t, AtIndex, 6>, Load<std::int16_t, AtIndex, 7>, LdrSp, StrSp,
         Load<std::uint32_t, AtLiteral, 1>, Ldm, LdmOverBase, Stm, Push, Pop>;

}  // namespace eccvp::armv6m
