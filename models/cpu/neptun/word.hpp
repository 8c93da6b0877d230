// The program word, as the model, the disassembler, the assembler and the manual all know it.

#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "eccvp/models/cpu/engine/instruction.hpp"
#include "eccvp/models/cpu/neptun/state.hpp"
#include "eccvp/models/cpu/neptun/timing.hpp"

namespace eccvp::neptun {

/// o operation, p `Port`, s shift; d destination, r and b sources; n base, j offset; k constant or target.
inline constexpr const char* word_pattern =
    "oooooo pp s 000 dddd rrrr bbbb nnnn jjjjjjjjjjjj 00000000 kkkkkkkkkkkkkkkk";
inline constexpr engine::Encoding word_layout(word_pattern);

/// From a base register. Without one, the offset's whole field is an address.
inline constexpr unsigned largest_offset = 15;

/// By `RegisterId`.
inline constexpr std::array<std::string_view, nowhere + 1> register_names{"r0", "r1", "r2", "r3", "pa", "pb",
                                                                          "pd", "sp", "m",  "",   "_"};

constexpr bool is_destination(unsigned id) { return id <= sp || id == nowhere; }
constexpr bool is_source(unsigned id) { return id <= constant; }
constexpr bool is_base(unsigned id) { return id >= pa && id <= sp; }

/// The bit of the core's mode that says that it has the integer multiplier.
inline constexpr engine::Mode integer_mode = 1;

/// What the memory's one port does, beside the word's operation.
enum class Port : std::uint8_t { idle, load, store };

/// What carries an operation out, which decides what else its word may hold.
enum class Unit : std::uint8_t {
  none,         ///< Has no result: goes with `ld`.
  alu,          ///< Goes with `ld` or `st`.
  accumulator,  ///< Goes with `ld` or `st`, and with `shift`.
  sequencer,    ///< Has the word to itself.
};

struct Operation {
  std::uint8_t code;
  const char* mnemonic;
  std::string_view operands;  ///< Their fields, in the order of the syntax. n stands for an address: n and j.
  Unit unit;
  timing::Id timing;
  const char* effect;  ///< For the manual, which calls the sources x and y.

  constexpr bool has(char field) const { return operands.find(field) != std::string_view::npos; }
};

/// Every operation of the instruction table.
const std::vector<Operation>& operations();

}  // namespace eccvp::neptun
