#pragma once

#include <cstddef>
#include <cstdint>

#include <xbyak/xbyak.h>

#include "eccvp/models/cpu/engine/native/scheduler.hpp"

namespace eccvp::engine::native {

/// Chooses the x86-64 instructions for a step whose operands are in registers. It addresses memory from rbx, and may
/// overwrite rax.
class X64Assembler : public Xbyak::CodeGenerator {
 protected:
  using Reg64 = Xbyak::Reg64;

  /// The lowest slots of the stack frame are its own.
  enum Slot : std::uint8_t { divisor_slot, rdx_slot, own_slots };

  X64Assembler(void* arena, std::size_t bytes, const std::uint8_t* state)
      : CodeGenerator(bytes, arena), anchor_(host_address(state) + 128) {}  // so that a byte reaches 256 of it

  void set_anchor() { mov(rbx, anchor_); }

  // Operands in memory.

  Xbyak::Address slot(unsigned number) const { return qword[rsp + 8 * number]; }

  /// A field of the engine, which is the same object as the core with its state.
  template <class T>
  Xbyak::Address shared(const T& field) const {
    return qword[rbx + (host_address(&field) - anchor_)];
  }

  /// A host address. One that is far from the state takes rax.
  Xbyak::Address at(unsigned bytes, std::uint64_t host, const Reg64* index = nullptr) {
    Xbyak::RegExp base = rax;
    if (index != nullptr && fits_32(host) && !fits_32(host - anchor_))
      return Xbyak::Address(8 * bytes, false, *index + host);
    if (fits_32(host - anchor_)) {
      base = rbx + (host - anchor_);
    } else {
      mov(rax, host);
    }
    return Xbyak::Address(8 * bytes, false, index != nullptr ? base + *index : base);
  }

  void load(const Reg64& to, unsigned bytes, const Xbyak::Address& from) {
    if (bytes < 4) return movzx(to.cvt32(), from);
    mov(to.changeBit(8 * bytes), from);
  }

  // Operations. An operand that a step lacks is given as rax.

  void operate(const Step& step, const Reg64& to, const Reg64& a, const Reg64& b, const Reg64& c) {
    const bool has_b = step.operands[1] != 0;
    if (step.opcode == Opcode::load) {
      load(to, step.bytes, at(step.bytes, step.immediate, step.operands[0] != 0 ? &a : nullptr));
    } else if (step.opcode == Opcode::select) {
      if (to != c) mov(to, c);
      test(a, a);
      cmovnz(to, b);
    } else if (step.opcode == Opcode::less && !has_b && step.immediate == 0) {
      if (to != a) mov(to, a);
      shr(to, 63);
    } else if (compares(step.opcode)) {
      compare(a, b, step);
      set_if(step.opcode);
      movzx(to.cvt32(), al);
    } else if (step.opcode == Opcode::divide) {
      if (!has_b) mov(rax, step.immediate);
      emit_division(to, a, b);
    } else if (!has_b && (step.bytes == 4 || fits_32(step.immediate))) {
      with_immediate(step, to, a);
    } else {
      if (!has_b) mov(rax, step.immediate);
      with_register(step, to, a, b);
    }
  }

  void compare(const Reg64& a, const Reg64& b, const Step& step) {
    if (step.operands[1] == 0 && fits_32(step.immediate)) return cmp(a, static_cast<std::uint32_t>(step.immediate));
    if (step.operands[1] == 0) mov(rax, step.immediate);
    cmp(a, b);
  }

 private:
  static bool fits_32(std::uint64_t value) {
    return static_cast<std::int64_t>(value) == static_cast<std::int32_t>(value);
  }

  void emit_division(const Reg64& to, const Reg64& dividend, const Reg64& divisor) {
    mov(slot(divisor_slot), divisor);
    mov(slot(rdx_slot), rdx);
    mov(rax, dividend);
    xor_(edx, edx);
    div(slot(divisor_slot));
    mov(rdx, slot(rdx_slot));
    mov(to, rax);
  }

  void set_if(Opcode relation) {
    if (relation == Opcode::equal) return sete(al);
    if (relation == Opcode::unequal) return setne(al);
    relation == Opcode::less ? setl(al) : setb(al);
  }

  static Xbyak::Reg32e sized(const Reg64& whole, const Step& step) {
    return Xbyak::Reg32e(whole.getIdx(), step.bytes == 4 ? 32 : 64);
  }

  void with_register(const Step& step, const Reg64& whole, const Reg64& first, const Reg64& second) {
    const Xbyak::Reg32e to = sized(whole, step);
    const Xbyak::Reg32e a = sized(first, step);
    const Xbyak::Reg32e b = sized(second, step);
    if (step.opcode == Opcode::shift_left) return shlx(to, a, b);
    if (step.opcode == Opcode::shift_right) return shrx(to, a, b);
    if (step.opcode == Opcode::shift_signed) return sarx(to, a, b);
    if (step.opcode == Opcode::add && whole != first) return lea(to, ptr[first + second]);
    if (whole != first) mov(to, a);
    switch (step.opcode) {
      case Opcode::add: return add(to, b);
      case Opcode::subtract: return sub(to, b);
      case Opcode::multiply: return imul(to, b);
      case Opcode::and_: return and_(to, b);
      case Opcode::or_: return or_(to, b);
      default: return xor_(to, b);
    }
  }

  void with_immediate(const Step& step, const Reg64& whole, const Reg64& first) {
    const Xbyak::Reg32e to = sized(whole, step);
    const auto immediate = static_cast<std::int32_t>(step.immediate);
    if (step.opcode == Opcode::add) return lea(to, ptr[first + static_cast<std::size_t>(immediate)]);
    if (step.opcode == Opcode::multiply) return imul(to, sized(first, step), immediate);
    if (step.opcode == Opcode::rotate_right) return rorx(Xbyak::Reg32(whole.getIdx()), first.cvt32(), immediate);
    if (step.opcode == Opcode::and_ && immediate == 0xFF) return movzx(whole.cvt32(), first.cvt8());
    if (step.opcode == Opcode::and_ && immediate == 0xFFFF) return movzx(whole.cvt32(), first.cvt16());
    if (step.opcode == Opcode::and_ && immediate == -1) return mov(to, sized(first, step));
    if (step.opcode == Opcode::extend && immediate == 32) return movsxd(whole, first.cvt32());
    if (step.opcode == Opcode::extend && (immediate == 8 || immediate == 16)) {
      return movsx(whole, first.changeBit(immediate));
    }
    if (whole != first) mov(to, sized(first, step));
    switch (step.opcode) {
      case Opcode::and_: return and_(to, immediate);
      case Opcode::or_: return or_(to, immediate);
      case Opcode::xor_: return xor_(to, immediate);
      case Opcode::shift_left: return shl(to, immediate & 63);
      case Opcode::shift_right: return shr(to, immediate & 63);
      case Opcode::shift_signed: return sar(to, immediate & 63);
      default: shl(to, 64 - immediate); return sar(to, 64 - immediate);
    }
  }

  std::uint64_t anchor_;
};

}  // namespace eccvp::engine::native
