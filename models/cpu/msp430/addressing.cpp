#include "eccvp/models/cpu/msp430/addressing.hpp"

#include <array>

#include <fmt/format.h>

#include "eccvp/models/cpu/msp430/timing.hpp"

namespace eccvp::msp430 {
namespace {

struct Operand {
  Addressing mode;
  std::uint8_t base;
  std::uint16_t number;
};

std::uint16_t take_extension(engine::Decoded& decoded) {
  const auto extension = static_cast<std::uint16_t>(decoded.following >> 48);
  decoded.following <<= 16;
  decoded.next_pc += word;
  return extension;
}

Operand indexed_operand(engine::Decoded& decoded, std::uint8_t base) {
  const Address here = decoded.next_pc;
  const std::uint16_t offset = take_extension(decoded);
  if (base == PC) return {Addressing::symbolic, CG, static_cast<std::uint16_t>(here + offset)};
  if (base == SR || base == CG) return {Addressing::absolute, CG, offset};
  return {Addressing::indexed, base, offset};
}

Operand source_operand(engine::Decoded& decoded) {
  constexpr std::array<std::uint16_t, 4> from_cg{0, 1, 2, 0xFFFF};
  const std::uint8_t base = decoded.operands.r;
  const unsigned field = decoded.operands.n & 3;
  const auto mode = static_cast<Addressing>(field);
  if (base == CG) return {Addressing::generated, CG, from_cg[field]};
  if (mode == Addressing::indexed) return indexed_operand(decoded, base);
  if (base == SR && mode != Addressing::direct)
    return {Addressing::generated, CG, static_cast<std::uint16_t>(1 << field)};
  if (base == PC && mode == Addressing::increment) return {Addressing::immediate, CG, take_extension(decoded)};
  if (base == PC) return {mode, CG, static_cast<std::uint16_t>(decoded.next_pc)};
  if (mode == Addressing::increment) return {mode, base, base == SP ? word : width_of(decoded.operands)};
  return {mode, base, 0};
}

timing::Source timing_of(Addressing mode) {
  switch (mode) {
    case Addressing::direct:
    case Addressing::generated: return timing::in_register;
    case Addressing::indirect: return timing::indirect;
    case Addressing::increment: return timing::increment;
    case Addressing::immediate: return timing::immediate;
    default: return timing::indexed;
  }
}

std::string text_of(Addressing mode, const std::string& base, std::uint16_t number) {
  switch (mode) {
    case Addressing::direct: return base;
    case Addressing::indexed: return fmt::format("{}({})", static_cast<std::int16_t>(number), base);
    case Addressing::indirect: return "@" + base;
    case Addressing::increment: return "@" + base + "+";
    case Addressing::symbolic: return fmt::format("{:#x}", number);
    case Addressing::absolute: return fmt::format("&{:#x}", number);
    case Addressing::generated: return fmt::format("#{}", static_cast<std::int16_t>(number));
    default: return fmt::format("#{:#x}", number);
  }
}

}  // namespace

void decode_source(engine::Decoded& decoded) {
  const Operand source = source_operand(decoded);
  decoded.operands.r = source.base;
  decoded.operands.k = source.number;
  decoded.operands.n = static_cast<std::uint8_t>(source.mode);
  decoded.taken_timing = decoded.timing += timing_of(source.mode);
}

void decode_both(engine::Decoded& decoded) {
  engine::Operands& o = decoded.operands;
  const bool to_memory = bit(o.n, 2);
  decode_source(decoded);
  if (to_memory) {
    const Operand destination = indexed_operand(decoded, o.d);
    o.d = destination.base;
    o.j = destination.number;
    o.n |= static_cast<std::uint8_t>(destination.mode) << 4;
  } else if (o.d == PC) {
    o.j = decoded.next_pc;
  }
}

std::string register_name(unsigned number) {
  constexpr std::array<const char*, CG> special{"pc", "sp", "sr"};
  return number < special.size() ? special[number] : fmt::format("r{}", number);
}

// Where a source names a register and has CG for its base, the PC was folded into its number.
std::string source_text(const engine::Operands& o) {
  return text_of(source_mode(o), register_name(o.r == CG ? +PC : o.r), o.k);
}

std::string destination_text(const engine::Operands& o) {
  return text_of(destination_mode(o), register_name(o.d), o.j);
}

}  // namespace eccvp::msp430
