// Format I, the twelve instructions with two operands; and Format II's shifts.

#pragma once

#include <algorithm>
#include <type_traits>

#include "eccvp/models/cpu/msp430/isa/formats.hpp"

namespace eccvp::msp430 {

inline constexpr FlagSet condition_flags = flags(C, Z, N, V);

/// Sets the flags for a result, and returns it.
template <class M>
U16<M> result(M& m, U32<M> value, Width width, Bool<M> carry, Bool<M> overflow = false) {
  m.set_flag(C, carry);
  m.set_flag(Z, truncated(value, width) == 0);
  m.set_flag(N, is_negative(value, width));
  m.set_flag(V, overflow);
  return truncated(value, width);
}

template <class M>
U16<M> logical(M& m, U32<M> value, Width width, Bool<M> overflow = false) {
  return result(m, value, width, value != 0, overflow);
}

template <class M>
U16<M> add(M& m, U32<M> a, U32<M> b, Bool<M> carry, Width width) {
  const U32<M> sum = a + b + carry;
  return result(m, sum, width, sum > low_bits(8 * width), is_negative((a ^ sum) & (b ^ sum), width));
}

/// What an operation says of itself. It adds `apply`, which gives its result.
struct Operation {
  unsigned opcode;
  const char* mnemonic;
  FlagSet flags_written = 0;
  FlagSet flags_read = 0;
  timing::Id to_memory = timing::update_memory;  ///< Also tells whether it reads and writes its destination.
};

struct Mov {
  static constexpr Operation is{0x4, "mov", 0, 0, timing::move_to_memory};
  template <class M>
  static U16<M> apply(M& /*m*/, U32<M> source, U32<M> /*destination*/, Width /*width*/) {
    return source;
  }
};

/// Subtraction adds the complement, so C = 1 means that it did not borrow.
template <bool subtracts, bool with_carry>
struct Sum {
  template <class M>
  static U16<M> apply(M& m, U32<M> source, U32<M> destination, Width width) {
    return add(m, truncated(subtracts ? ~source : source, width), destination, with_carry ? m.flag(C) : subtracts,
               width);
  }
};

struct Add : Sum<false, false> {
  static constexpr Operation is{0x5, "add", condition_flags};
};

struct Addc : Sum<false, true> {
  static constexpr Operation is{0x6, "addc", condition_flags, flags(C)};
};

struct Subc : Sum<true, true> {
  static constexpr Operation is{0x7, "subc", condition_flags, flags(C)};
};

struct Sub : Sum<true, false> {
  static constexpr Operation is{0x8, "sub", condition_flags};
};

struct Cmp : Sub {
  static constexpr Operation is{0x9, "cmp", condition_flags, 0, timing::test_memory};
};

struct Dadd {
  static constexpr Operation is{0xA, "dadd", condition_flags, flags(C)};
  template <class M>
  static U16<M> apply(M& m, U32<M> source, U32<M> destination, Width width) {
    U32<M> sum = 0;
    Bool<M> carry = m.flag(C);
    for (unsigned shift = 0; shift < 8U * width; shift += 4) {
      const U32<M> digit = (source >> shift & 0xF) + (destination >> shift & 0xF) + carry;
      carry = digit > 9;
      sum = sum | (m.select(carry, digit + 6, digit) & 0xF) << shift;
    }
    return result(m, sum, width, carry);
  }
};

struct And {
  static constexpr Operation is{0xF, "and", condition_flags};
  template <class M>
  static U16<M> apply(M& m, U32<M> source, U32<M> destination, Width width) {
    return logical(m, source & destination, width);
  }
};

struct Bit : And {
  static constexpr Operation is{0xB, "bit", condition_flags, 0, timing::test_memory};
};

struct Bic {
  static constexpr Operation is{0xC, "bic"};
  template <class M>
  static U16<M> apply(M& /*m*/, U32<M> source, U32<M> destination, Width /*width*/) {
    return destination & ~source;
  }
};

struct Bis {
  static constexpr Operation is{0xD, "bis"};
  template <class M>
  static U16<M> apply(M& /*m*/, U32<M> source, U32<M> destination, Width /*width*/) {
    return destination | source;
  }
};

struct Xor {
  static constexpr Operation is{0xE, "xor", condition_flags};
  template <class M>
  static U16<M> apply(M& m, U32<M> source, U32<M> destination, Width width) {
    return logical(m, source ^ destination, width, is_negative(source & destination, width));
  }
};

/// By the opcode: from ADD to DADD, the adder has work.
constexpr Datapath datapath_of(const Operation& operation) {
  if (operation.opcode < Add::is.opcode || operation.opcode > Dadd::is.opcode) return Datapath::plain;
  return operation.opcode >= Subc::is.opcode && operation.opcode <= Cmp::is.opcode ? Datapath::subtractor
                                                                                   : Datapath::adder;
}

template <class Op, class Size, class Source, class Destination>
struct Double {
  static constexpr bool moves_to_memory = Destination::is_memory && Op::is.to_memory == timing::move_to_memory;
  static constexpr timing::Id timing_id = Destination::is_memory              ? Op::is.to_memory
                                          : std::is_same_v<Destination, ToPc> ? timing::to_pc
                                                                              : timing::to_register;
  static constexpr Row row =
      Row{Encoding("oooo rrrr nbnn dddd").fix('o', Op::is.opcode),
          Syntax(Op::is.mnemonic) + "{size} {source}, {destination}", timing_id}
          .flows(std::max(Source::flow, Destination::flow))
          .reads(Op::is.flags_read)
          .writes(Op::is.flags_written)
          .takes(moves_to_memory ? input::none : destination_input, source_input, datapath_of(Op::is));

  static void decode(Decoded& decoded) {
    decode_both(decoded);
    const Operands& o = decoded.operands;
    decoded.rejected = !Size::accepts(o) || !Source::accepts(o) || !Destination::accepts(o);
    // CMP and BIT only read the PC, so they are like a branch that is never taken.
    if (decoded.flow == Flow::jump && Op::is.to_memory == timing::test_memory) decoded.flow = Flow::branch;
  }

  template <class M>
  static void run(M& m, const Operands& o) {
    const Width width = Size::of(o);
    const U16<M> source = Source::read(m, o, width);
    const U16<M> destination = Op::is.to_memory == timing::move_to_memory ? 0 : Destination::read(m, o, width);
    const U16<M> value = Op::apply(m, source, destination, width);
    if (Op::is.to_memory != timing::test_memory) Destination::write(m, o, value, width);
  }
};

template <class Op, class Size, class Destination>
using FromEach = List<Double<Op, Size, FromValue, Destination>, Double<Op, Size, FromMemory, Destination>,
                      Double<Op, Size, FromNext, Destination>>;

template <class Op, class... Destinations>
using General = List<Double<Op, AnyWidth, FromAny, Destinations>...>;

/// Words get a handler for each common form, and bytes one for arithmetic among registers.
template <class... Ops>
using EveryForm =
    Join<FromEach<Ops, Word, ToRegister>..., FromEach<Ops, Word, ToMemory>...,
         List<Double<Ops, Byte, FromValue, ToRegister>...>, General<Ops, ToAnyRegister, ToMemory, ToPc>...>;

/// CLRC, SETC and their like: BIC or BIS of a constant in SR.
template <bool value, Flag flag>
struct WriteFlag : Definition {
  static constexpr std::array<unsigned, 3> constant{0b0011'01, 0b0011'10, 0b0010'10};  // 1, 2 and 4, as Rs and As
  static constexpr std::array<Syntax, 3> letter{"c", "z", "n"};
  static constexpr Row row = Row{Encoding("110o ssss 00ss 0010").fix('o', value).fix('s', constant[flag]),
                                 Syntax(value ? "set" : "clr") + letter[flag], timing::to_register}
                                 .writes(flags(flag));
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.set_flag(flag, value);
  }
};

struct Nop : Definition {
  static constexpr Row row{"0100 0011 0000 0011", "nop", timing::to_register};
  template <class M>
  static void run(M& /*m*/, const Operands& /*o*/) {}
};

struct Rrc {
  static constexpr Operation is{0, "rrc", condition_flags, flags(C)};
  template <class M>
  static U16<M> apply(M& m, U32<M> value, Width width) {
    return result(m, (value | m.flag(C) << (8 * width)) >> 1, width, bit(value, 0));
  }
};

struct Swpb {
  static constexpr Operation is{1, "swpb"};
  template <class M>
  static U16<M> apply(M& /*m*/, U32<M> value, Width /*width*/) {
    return value << 8 | value >> 8;
  }
};

struct Rra {
  static constexpr Operation is{2, "rra", condition_flags};
  template <class M>
  static U16<M> apply(M& m, U32<M> value, Width width) {
    return result(m, sign_extend(value, 8 * width) >> 1, width, bit(value, 0));
  }
};

struct Sxt {
  static constexpr Operation is{3, "sxt", condition_flags};
  template <class M>
  static U16<M> apply(M& m, U32<M> value, Width width) {
    return logical(m, sign_extend(value, 8), width);
  }
};

/// A shift's one operand is encoded like a source. In a register, it is decoded as a destination too.
template <class Op, class Size, class Place>
struct Single {
  static constexpr Row row =
      Row{Encoding("0001 000o obnn rrrr").fix('o', Op::is.opcode),
          Syntax(Op::is.mnemonic) + (Place::is_memory ? "{size} {source}" : "{size} {destination}"),
          timing::single_operand}
          .flows(Place::flow)
          .reads(Op::is.flags_read)
          .writes(Op::is.flags_written)
          .shifts(source_input);

  static void decode(Decoded& decoded) {
    Operands& o = decoded.operands;
    const bool in_register = o.n == 0;
    o.d = o.r;
    o.j = decoded.next_pc;
    decode_source(decoded);
    const bool is_here = Place::is_memory ? in_memory(source_mode(o)) : in_register && Place::accepts(o);
    decoded.rejected = !is_here || !Size::accepts(o);
  }

  template <class M>
  static void run(M& m, const Operands& o) {
    const Width width = Size::of(o);
    if constexpr (Place::is_memory) {
      const U16<M> address = FromAny::address(m, o);
      m.write(address, Op::apply(m, m.read(address, width), width), width);
    } else {
      Place::write(m, o, Op::apply(m, Place::read(m, o, width), width), width);
    }
  }
};

template <class Op, class Size>
using EveryPlace = List<Single<Op, Word, ToRegister>, Single<Op, Size, ToAnyRegister>, Single<Op, Size, ToMemory>,
                        Single<Op, Size, ToPc>>;

using FlagWrites = List<WriteFlag<false, C>, WriteFlag<false, Z>, WriteFlag<false, N>, WriteFlag<true, C>,
                        WriteFlag<true, Z>, WriteFlag<true, N>>;

/// Forms that are common with only some operations.
using Idioms = List<Nop, Double<Add, Word, FromValue, ToStackPointer>, Double<Sub, Word, FromValue, ToStackPointer>,
                    Double<Mov, Word, FromValue, ToPc>, Double<Mov, Byte, FromMemory, ToRegister>,
                    Double<Mov, Byte, FromNext, ToRegister>, Double<Mov, Byte, FromValue, ToMemory>,
                    Double<Mov, Word, FromDevice, ToRegister>, Double<Add, Word, FromDevice, ToRegister>,
                    Double<Mov, Word, FromDevice, ToDevice>, Double<Mov, Word, FromDevice, ToMemory>>;

/// From the particular to the general, since the first row that accepts an instruction wins.
using Arithmetic = Join<FlagWrites, Idioms, FromEach<Mov, Word, ToDevice>,
                        EveryForm<Mov, Add, Addc, Subc, Sub, Cmp, Bit, Bic, Bis, Xor, And>,
                        General<Dadd, ToAnyRegister, ToMemory, ToPc>, EveryPlace<Rrc, AnyWidth>,
                        EveryPlace<Rra, AnyWidth>, EveryPlace<Swpb, Word>, EveryPlace<Sxt, Word>>;

}  // namespace eccvp::msp430
