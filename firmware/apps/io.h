#pragma once

/// How an app shows its inputs and outputs to the host: as symbols `in_<name>` and `out_<name>`.
///
/// The host writes the inputs before reset, so they lie in memory that the start-up code leaves alone. A compiler that
/// lacks the GNU extensions used here gets these two macros from its arch.h.

#include "port.h"

#ifndef IO_MEMORY
/// Marks a global that holds inputs or outputs.
#define IO_MEMORY __attribute__((section(".noinit")))

/// Gives a name to `size` bytes of such a global. The numbers are expressions that the assembler can evaluate.
#define IO_SYMBOL(name, global, offset, size) IO_SYMBOL_EXPANDED(name, global, offset, size)
#define IO_SYMBOL_EXPANDED(name, global, offset, size)                                 \
  __asm__(".global " #name "\n.set " #name ", " #global " + " #offset "\n.type " #name \
          ", STT_OBJECT\n"                                                             \
          ".size " #name ", " #size)
#endif
