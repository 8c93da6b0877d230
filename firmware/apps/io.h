#pragma once

/// How an app shows its inputs and outputs to the host: as symbols `in_<name>` and `out_<name>`.
///
/// The host writes the inputs before reset, so they lie in memory that the start-up code leaves alone. A compiler that
/// lacks the GNU extensions used here gets these three macros from its arch.h.

#include "port.h"

#ifndef IO_MEMORY
/// Marks a global that is one input or output.
#define IO_MEMORY __attribute__((section(".noinit")))

// The numbers below are expressions that the assembler can evaluate.
#define IO_ASSEMBLE(...) IO_ASSEMBLE_EXPANDED(__VA_ARGS__)
#define IO_ASSEMBLE_EXPANDED(...) __asm__(#__VA_ARGS__)

// clang-format off
/// Defines `fp name[count]`, for IO_SYMBOL. It is left without a size, which the assembler would pass on to its parts.
#define IO_REGISTERS(name, count)                   \
  IO_ASSEMBLE(.pushsection .noinit, "aw", %nobits); \
  IO_ASSEMBLE(.balign WORD_BITS / 8);               \
  IO_ASSEMBLE(name: .skip (count) * FP_BYTES);      \
  IO_ASSEMBLE(.popsection);                         \
  extern fp name[count]

/// Makes one of those registers an input or an output, or by a second name both.
#define IO_SYMBOL(name, registers, index)                 \
  IO_ASSEMBLE(.global name);                              \
  IO_ASSEMBLE(.set name, registers + (index) * FP_BYTES); \
  IO_ASSEMBLE(.type name, STT_OBJECT);                    \
  IO_ASSEMBLE(.size name, FP_BYTES)
// clang-format on
#endif
