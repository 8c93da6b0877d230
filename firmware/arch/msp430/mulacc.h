/* Assembler macros for the MULACC of msp430-ise. docs/processors/msp430.md describes the instruction. */

#pragma once

#define MULACC_MODE &0x0100

/* The accumulator. */
#define ACC_LOW r4
#define ACC_MIDDLE r5
#define ACC_HIGH r6

// clang-format off

.macro mulacc_on
	mov	#1, MULACC_MODE
.endm

.macro mulacc_off
	clr	MULACC_MODE
.endm

/* For code that may run with the mode on or off, such as a handler: these two use one word of the stack. */
.macro mulacc_save
	.word	0x1212, 0x0100	/* push MULACC_MODE, which LLVM's assembler rejects */
.endm

.macro mulacc_restore
	.word	0x41B2, 0x0100	/* pop MULACC_MODE, likewise */
.endm

/* Adds the product of the words at two pointers, r4 to r15, to the accumulator. Then moves each pointer by its step,
   in words: `mulacc r13, 1, r14, -1`. The steps are -1, 0 or 1, and are equal only if both are 0. */
.macro mulacc first, first_step, second, second_step
	.if \first_step == 1 && \second_step == -1
	dadd	@\first+, \second
	.elseif \first_step == 1 && \second_step == 0
	dadd.b	@\first+, \second
	.elseif \first_step == 0 && \second_step == -1
	dadd	@\first, \second
	.elseif \first_step == 0 && \second_step == 0
	dadd.b	@\first, \second
	.elseif \first_step < \second_step
	mulacc	\second, \second_step, \first, \first_step
	.else
	.error	"mulacc: the steps must be -1, 0 or 1, and differ unless both are 0"
	.endif
.endm

/* Ends a column of a product: stores the accumulator's low word, and moves the other two down. */
.macro mulacc_shift destination
	mov	ACC_LOW, \destination
	mov	ACC_MIDDLE, ACC_LOW
	mov	ACC_HIGH, ACC_MIDDLE
	clr	ACC_HIGH
.endm
