// Jumps, calls, branches and skips; the status register; sleep.

#pragma once

#include "eccvp/models/cpu/avr/isa/formats.hpp"
#include "eccvp/models/cpu/avr/isa/transfer.hpp"

namespace eccvp::avr {

// Where a jump or a call goes.

template <class Format>
struct ToConstant : Format {
  template <class M>
  static U32<M> target(M& /*m*/, const Operands& o) {
    return o.k;
  }
};

struct ToZ : Definition {
  template <class M>
  static U32<M> target(M& m, const Operands& /*o*/) {
    return 2 * m.pair(z_pointer);
  }
};

struct ToExtendedZ : Definition {
  template <class M>
  static U32<M> target(M& m, const Operands& /*o*/) {
    return m.get(&State::eind) << 17 | 2 * m.pair(z_pointer);
  }
};

template <class Destination>
struct JumpTo : Destination {
  template <class M>
  static void run(M& m, const Operands& o) {
    m.jump(Destination::target(m, o));
  }
};

template <class Destination, bool wide = false>
struct CallTo : Destination {
  template <class M>
  static void run(M& m, const Operands& o) {
    const U32<M> target = Destination::target(m, o);
    m.push_return(m.next_pc(), wide);
    m.jump(target);
  }
};

struct Rjmp : JumpTo<ToConstant<Relative<12>>> {
  static constexpr Row row = Row{"1100 kkkk kkkk kkkk", "rjmp {k:#x}", timing::jump}.flows(Flow::jump);
};

struct Jmp : JumpTo<ToConstant<Absolute>> {
  static constexpr Row row =
      Row{"1001 010k kkkk 110k kkkk kkkk kkkk kkkk", "jmp {k:#x}", timing::jump_long}.flows(Flow::jump);
};

struct Ijmp : JumpTo<ToZ> {
  static constexpr Row row = Row{"1001 0100 0000 1001", "ijmp", timing::jump}.flows(Flow::jump);
};

struct Rcall : CallTo<ToConstant<Relative<12>>> {
  static constexpr Row row = Row{"1101 kkkk kkkk kkkk", "rcall {k:#x}", timing::call}.flows(Flow::call);
};

struct Call : CallTo<ToConstant<Absolute>> {
  static constexpr Row row =
      Row{"1001 010k kkkk 111k kkkk kkkk kkkk kkkk", "call {k:#x}", timing::call_long}.flows(Flow::call);
};

struct Icall : CallTo<ToZ> {
  static constexpr Row row = Row{"1001 0101 0000 1001", "icall", timing::call}.flows(Flow::call);
};

struct Ret : Definition {
  static constexpr Row row = Row{"1001 0101 0000 1000", "ret", timing::ret}.flows(Flow::ret);
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.jump(m.pop_return());
  }
};

struct Reti : Definition {
  static constexpr Row row = Row{"1001 0101 0001 1000", "reti", timing::ret}.flows(Flow::ret).writes(flags(I));
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.jump(m.pop_return());
    m.control().restore_mode();
    m.enable_interrupts();
  }
};

// With more than 128 KiB of flash, a return address has three bytes, and EIND extends Z.

struct WideRcall : CallTo<ToConstant<Relative<12>>, true> {
  static constexpr Row row = Rcall::row.needs(atmega2560);
};

struct WideCall : CallTo<ToConstant<Absolute>, true> {
  static constexpr Row row = Call::row.needs(atmega2560);
};

struct WideIcall : CallTo<ToZ, true> {
  static constexpr Row row = Icall::row.needs(atmega2560);
};

struct Eicall : CallTo<ToExtendedZ, true> {
  static constexpr Row row = Row{"1001 0101 0001 1001", "eicall", timing::call}.flows(Flow::call).needs(atmega2560);
};

struct Eijmp : JumpTo<ToExtendedZ> {
  static constexpr Row row = Row{"1001 0100 0001 1001", "eijmp", timing::jump}.flows(Flow::jump).needs(atmega2560);
};

struct WideRet : Definition {
  static constexpr Row row = Ret::row.needs(atmega2560);
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.jump(m.pop_wide_return());
  }
};

struct WideReti : Definition {
  static constexpr Row row = Reti::row.needs(atmega2560);
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.jump(m.pop_wide_return());
    m.enable_interrupts();
  }
};

using WideControl = List<WideRcall, WideCall, WideIcall, Eicall, Eijmp, WideRet, WideReti>;

inline constexpr std::array<Syntax, 8> if_set{"brcs", "breq", "brmi", "brvs", "brlt", "brhs", "brts", "brie"};
inline constexpr std::array<Syntax, 8> if_clear{"brcc", "brne", "brpl", "brvc", "brge", "brhc", "brtc", "brid"};

template <Flag flag, bool value>
struct Branch : Relative<7> {
  static constexpr Row row = Row{Encoding("1111 0okk kkkk ksss").fix('o', !value).fix('s', flag),
                                 (value ? if_set : if_clear)[flag] + " {k:#x}", timing::branch}
                                 .branches(timing::branch_taken)
                                 .reads(flags(flag));
  template <class M>
  static void run(M& m, const Operands& o) {
    m.branch(m.flag(flag) == value, o.k);
  }
};

/// A skip is a branch over the next instruction, whose length sets its target, in j, and its time. In the last
/// word of the flash it has none to look at, and is no more legal than half an instruction.
template <engine::TimingId over_two_words>
struct Skip {
  static void decode(Decoded& decoded) {
    const auto next_is = [&](const Encoding& encoding) { return encoding.matches(decoded.following); };
    const bool is_long = next_is(Direct::encoding) || next_is(Jmp::row.encoding) || next_is(Call::row.encoding);
    decoded.operands.j = (decoded.next_pc + (is_long ? 4 : 2)) % flash_size_in(decoded.mode);
    if (is_long) decoded.taken_timing = over_two_words;
    decoded.rejected = decoded.next_pc == flash_size_in(decoded.mode);
  }
};

struct Cpse : Skip<timing::skip_two_words> {
  static constexpr Row row = Row{"0001 00rd dddd rrrr", "cpse r{d}, r{r}", timing::branch}
                                 .branches(timing::branch_taken)
                                 .takes(input::rd, input::rr);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.branch(m.reg(o.d) == m.reg(o.r), o.j);
  }
};

template <bool value>
struct SkipOnBit : Skip<timing::skip_two_words> {
  static constexpr Row row = Row{Encoding("1111 11od dddd 0bbb").fix('o', value),
                                 Syntax(value ? "sbrs" : "sbrc") + " r{d}, {b}", timing::branch}
                                 .branches(timing::branch_taken)
                                 .takes(input::rd);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.branch(bit(m.reg(o.d), o.b) == value, o.j);
  }
};

template <bool value>
struct SkipOnIoBit : Skip<timing::io_skip_two_words> {
  static constexpr Row row = Row{Encoding("1001 10o1 kkkk kbbb").fix('o', value),
                                 Syntax(value ? "sbis" : "sbic") + " {k:#04x}, {b}", timing::io_test}
                                 .branches(timing::io_skip_one_word);
  template <class M>
  static void run(M& m, const Operands& o) {
    m.branch(bit(m.read(io_base + o.k), o.b) == value, o.j);
  }
};

inline constexpr std::array<Syntax, 8> flag_letters{"c", "z", "n", "v", "s", "h", "t", "i"};

/// BSET and BCLR, by their names for each flag.
template <Flag flag, bool value>
struct WriteFlag : Definition {
  static constexpr Row row = Row{Encoding("1001 0100 osss 1000").fix('o', !value).fix('s', flag),
                                 Syntax(value ? "se" : "cl") + flag_letters[flag], timing::alu}
                                 .writes(flags(flag));
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.set_flag(flag, value);
  }
};

template <>
struct WriteFlag<I, true> : Definition {
  static constexpr Row row = Row{"1001 0100 0111 1000", "sei", timing::alu}.accesses().writes(flags(I));
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.enable_interrupts();
  }
};

template <template <Flag, bool> class Entry, bool value>
using ForEveryFlag = List<Entry<C, value>, Entry<Z, value>, Entry<N, value>, Entry<V, value>, Entry<S, value>,
                          Entry<H, value>, Entry<T, value>, Entry<I, value>>;

struct Sleep : Definition {
  static constexpr Row row = Row{"1001 0101 1000 1000", "sleep", timing::alu}.accesses();
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.control().sleep_if_enabled();
  }
};

struct Nop : Definition {
  static constexpr Row row{"0000 0000 0000 0000", "nop", timing::alu};
  template <class M>
  static void run(M& /*m*/, const Operands& /*o*/) {}
};

/// It does nothing while the on-chip debugger is off.
struct Break : Nop {
  static constexpr Row row{"1001 0101 1001 1000", "break", timing::alu};
};

struct Wdr : Definition {
  static constexpr Row row = Row{"1001 0101 1010 1000", "wdr", timing::alu}.accesses();
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.control().restart_watchdog(m.now());
  }
};

struct Spm : Definition {
  static constexpr Row row = Row{"1001 0101 1110 1000", "spm", timing::alu}.accesses();
  template <class M>
  static void run(M& m, const Operands& /*o*/) {
    m.control().store_program(m.now());
  }
};

using Control = Join<WideControl,
                     List<Rjmp, Jmp, Ijmp, Rcall, Call, Icall, Ret, Reti, Cpse, SkipOnBit<true>, SkipOnBit<false>,
                          SkipOnIoBit<true>, SkipOnIoBit<false>, Sleep, Nop, Wdr, Break, Spm>,
                     ForEveryFlag<Branch, true>, ForEveryFlag<Branch, false>, ForEveryFlag<WriteFlag, true>,
                     ForEveryFlag<WriteFlag, false>>;

}  // namespace eccvp::avr
