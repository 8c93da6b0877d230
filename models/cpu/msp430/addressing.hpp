// The addressing modes: from an instruction's fields and extension words to its operands, and back to text.
//
// Decoding folds whatever is constant, so that every operand is a register plus a number, or the memory at that sum.
// A constant and an absolute address use CG, which holds zero.
//
//     r, k   the source's register and number; for @Rn+, k is the step
//     d, j   the destination's; for the PC, j is its value
//     b      1 for a byte instruction
//     n      both modes

#pragma once

#include <cstdint>
#include <string>

#include "eccvp/models/cpu/engine/instruction.hpp"
#include "eccvp/models/cpu/msp430/machine.hpp"

namespace eccvp::msp430 {

/// The first four have the values of an instruction's As field.
enum class Addressing : std::uint8_t { direct, indexed, indirect, increment, symbolic, absolute, generated, immediate };

constexpr Addressing source_mode(const engine::Operands& o) { return static_cast<Addressing>(o.n & 0xF); }
constexpr Addressing destination_mode(const engine::Operands& o) { return static_cast<Addressing>(o.n >> 4); }
constexpr Width width_of(const engine::Operands& o) { return o.b != 0 ? byte : word; }

constexpr bool is_constant(Addressing mode) { return mode == Addressing::generated || mode == Addressing::immediate; }
constexpr bool in_memory(Addressing mode) { return mode != Addressing::direct && !is_constant(mode); }

/// From the fields r and n (Ad and As), and the extension word if there is one. Adds its `timing::Source`.
void decode_source(engine::Decoded& decoded);

/// The same, and then the destination.
void decode_both(engine::Decoded& decoded);

std::string register_name(unsigned number);
std::string source_text(const engine::Operands& o);
std::string destination_text(const engine::Operands& o);

}  // namespace eccvp::msp430
