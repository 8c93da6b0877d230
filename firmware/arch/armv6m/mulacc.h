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

#define MULACC_QUOTED(text) #text
#define MULACC_EXPANDED(text) MULACC_QUOTED(text)
#define MULACC_UNUSED __attribute__((unused))

/// sum += a[0] b[count - 1] + ... + a[count - 1] b[0]: one column of a product. `count` is at least 1, and `sum` has
/// its least significant word first. The mode is on inside this function alone.
static __attribute__((naked, unused)) void mulacc_column(MULACC_UNUSED uint32_t sum[3], MULACC_UNUSED const uint32_t* a,
                                                         MULACC_UNUSED const uint32_t* b,
                                                         MULACC_UNUSED uint32_t count) {
  // clang-format off
  __asm__(
      ".syntax unified\n"
      "   push {r0, r4-r7, lr}\n"
      "   lsls r6, r3, #2\n"
      "   ldm  r0!, {r3-r5}\n"
      "   ldr  r0, 2f\n"
      "   movs r7, #1\n"
      "   str  r7, [r0]\n"
      "1: subs r6, #4\n"
      "   ldm  r1!, {r0}\n"
      "   ldr  r7, [r2, r6]\n"
      "   muls r0, r7, r0\n"  // keeps the flags of the subtraction
      "   bne  1b\n"
      "   ldr  r0, 2f\n"
      "   str  r6, [r0]\n"
      "   pop  {r0}\n"
      "   stm  r0!, {r3-r5}\n"
      "   pop  {r4-r7, pc}\n"
      "   .balign 4\n"
      "2: .word " MULACC_EXPANDED(MULACC_MODE));
  // clang-format on
}

#endif
