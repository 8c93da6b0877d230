#pragma once

/// The multiply-accumulate units of the ATmega128's variants, as macros for assembly (.S) files.
///
/// While its unit is on, a core gives stock opcodes a new meaning, so compiled code must not run: it multiplies with
/// MUL and shifts with SWAP. Interrupts save and clear the mode by themselves. Only `mulacc_store` changes flags, and
/// never the carry. Clear r1 before returning to C.

#define MACCR 0xFC  ///< bit 0 switches the unit on
#define MACSV 0xFD  ///< the modes of interrupted programs
#define MACST 0xFE  ///< the extended carry, or the nibble counter

#ifdef __ASSEMBLER__
// clang-format off

/// Sets the mode to `on`, 0 or 1. `temp` is r16 or above.
.macro mac_mode on, temp
	ldi	\temp, \on
	sts	MACCR, \temp
.endm

/// Clears the extended carry, or restarts the nibble counter. `temp` is r16 or above.
.macro mac_reset temp
	ldi	\temp, 0
	sts	MACST, \temp
.endm

// atmega128-ise

/// r2:r1:r0 += x * y
.macro mulacc x, y
	mul	\x, \y
.endm

/// Ends a column: stores r0 at `address`, such as Z+, and shifts the accumulator down by a byte.
.macro mulacc_store address
	st	\address, r0
	mov	r0, r1
	mov	r1, r2
	clr	r2
.endm

// atmega128-exc

/// EXC:sum = x * r0 + sum + EXC
.macro mulacc_exc sum, x
	mul	\sum, \x
.endm

// atmega128-mac32

/// r8..r0 += r19..r16 * the word in four registers, least significant first, which keep their values.
.macro mac32_registers b0, b1, b2, b3
	.irp	byte, \b0, \b1, \b2, \b3
	swap	\byte
	swap	\byte
	.endr
.endm

/// r8..r0 += r19..r16 * the word at `pointer` + `offset`, where `pointer` is Y or Z. Overwrites r24.
/// Each NOP is room for an instruction that touches none of those 13 registers.
.macro mac32_memory pointer, offset
	.irp	byte, 0, 1, 2, 3
	ldd	r24, \pointer + \offset + \byte
	nop
	.endr
	nop
.endm

// clang-format on
#endif
