#pragma once

/// The MULACC extension of `cortex-m0plus-ise`, for assembly (.S) and for C.
///
/// While bit 0 of the mode register is set, `MULS Rd, Rm` adds the unsigned product of Rd and Rm to the 96 bits of
/// r5:r4:r3, and leaves Rd and the flags alone. Compiled code must not run in that mode, since it may multiply.
/// Exceptions save and clear the mode by themselves.

#define MULACC_MODE 0xE000EF80

#ifdef __ASSEMBLER__
// clang-format off

/// Sets the mode to `on`, 0 or 1. Overwrites two low registers, N and Z; needs a literal pool within reach.
.macro mulacc_mode on, address, value
	ldr	\address, =MULACC_MODE
	movs	\value, #\on
	str	\value, [\address]
.endm

/// r5:r4:r3 += x * y, for any two low registers.
.macro mulacc x, y
	muls	\x, \y, \x
.endm

// clang-format on
#else

#include <stdint.h>

/// sum += a[0] b[count - 1] + ... + a[count - 1] b[0]: one column of a product. `count` is at least 1, and `sum` has
/// its least significant word first. The mode is on for this statement alone.
static inline void mulacc_column(uint32_t sum[3], const uint32_t* a, const uint32_t* b, uint32_t count) {
  register uint32_t low __asm__("r3") = sum[0], middle __asm__("r4") = sum[1], high __asm__("r5") = sum[2];
  const uint32_t* b_next = b + count;
  __asm__ volatile(
      ".syntax unified\n"
      "   mov  r0, %[mode]\n"
      "   movs r1, #1\n"
      "   str  r1, [r0]\n"
      "1: ldm  %[a]!, {r0}\n"
      "   subs %[b], #4\n"
      "   ldr  r1, [%[b]]\n"
      "   muls r0, r1, r0\n"
      "   cmp  %[b], %[first]\n"
      "   bne  1b\n"
      "   mov  r0, %[mode]\n"
      "   movs r1, #0\n"
      "   str  r1, [r0]\n"
      : "+l"(low), "+l"(middle), "+l"(high), [a] "+l"(a), [b] "+&l"(b_next)
      : [first] "h"(b), [mode] "h"(MULACC_MODE)
      : "r0", "r1", "cc", "memory");
  sum[0] = low;
  sum[1] = middle;
  sum[2] = high;
}

#endif
