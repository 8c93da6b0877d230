/* Montgomery's arithmetic: the whole product row by row, and then as many rows of the modulus. See montgomery.inc.
   The sum is in page 0, where R1 reaches it; DPTR reaches the other numbers, none of which crosses a page. */

#include "cc1010.h"

#define ACCUMULATOR BYTES

	.area	DSEG (DATA)
modulus::
	.ds	1
factor::
	.ds	1			/* -1/n mod 256 */
multiplicand::
	.ds	1
multiplier::
	.ds	1

	.area	CSEG (CODE)

/* DPTR = number A, R1 = the accumulator, and R3 = their length. Keeps the carry flag. */
aim::
	rr	a
	rr	a
	mov	dph, a
	anl	dph, #0x3F
	anl	a, #0xC0
	mov	dpl, a
	mov	r1, #ACCUMULATOR
	mov	r3, #BYTES
	ret

/* Aims at number A, and returns its byte R4 in A, with DPTR at it. */
byte_of::
	lcall	aim
	mov	a, r4
	orl	dpl, a
	movx	a, @dptr
	ret

	.macro	next_byte
	inc	r1
	inc	dpl
	djnz	r3, 1$
	ret
	.endm

load::
	lcall	aim
1$:	movx	a, @dptr
	movx	@r1, a
	next_byte

store::
	lcall	aim
1$:	movx	a, @r1
	movx	@dptr, a
	next_byte

/* These leave the carry of the top byte. */
add_number::
	mov	r7, #0xFF
add_masked::				/* the number and R7 */
	lcall	aim
	clr	c
1$:	movx	a, @dptr
	anl	a, r7
	mov	r2, a
	movx	a, @r1
	addc	a, r2
	movx	@r1, a
	next_byte

subtract_number::
	lcall	aim
	clr	c
subtract_bytes::			/* R3 of them, at R1 and DPTR, with a borrow */
1$:	movx	a, @dptr
	mov	r2, a
	movx	a, @r1
	subb	a, r2
	movx	@r1, a
	next_byte

/* Doubles R3 bytes from R1 on, and leaves the top bit in the carry. */
double_bytes::
	clr	c
1$:	movx	a, @r1
	rlc	a
	movx	@r1, a
	inc	r1
	djnz	r3, 1$
	ret

/* Clears the sum, or R3 bytes of it from R1 on. */
clear_sum::
	mov	r1, #0
	mov	r3, #<(2 * BYTES)
clear_bytes::
	clr	a
1$:	movx	@r1, a
	inc	r1
	djnz	r3, 1$
	ret

/* Adds R7 times the R3 bytes at DPTR to the sum from R1 on. R5 is a carry into the byte above them, and then out. */
row::
	movx	a, @r1
	mov	r2, a
#if EXTENDED
	mov	b, r7
	mov	r0, #DIRECT(2)
1$:	movx	a, @dptr
	MULACC(@r0)
	mov	a, r2
	movx	@r1, a
	inc	r1
	inc	dpl
	movx	a, @r1
	mov	r2, a
	djnz	r3, 1$
	clr	a
	MULACC(@r0)
	mov	r6, a
	mov	r0, #DIRECT(6)
	MULACC(@r0)
#else
	mov	r6, #0			/* R6:R2 is as in row_wise.S */
1$:	movx	a, @dptr
	mov	b, r7
	mul	ab
	add	a, r2
	movx	@r1, a
	inc	r1
	inc	dpl
	mov	a, b
	addc	a, r6
	mov	r2, a
	movx	a, @r1
	add	a, r2
	mov	r2, a
	clr	a
	rlc	a
	mov	r6, a
	djnz	r3, 1$
#endif
	mov	a, r2
	add	a, r5
	movx	@r1, a
	clr	a
	addc	a, r6
	mov	r5, a
	ret

/* sum += multiplicand times number A. The sum's upper half was zero. */
multiply_add::
	mov	multiplier, a
	mov	r4, #0
	mov	r5, #0
1$:	mov	a, multiplier
	lcall	byte_of
	mov	r7, a
	mov	a, multiplicand
	lcall	whole_row
	cjne	r4, #BYTES, 1$
	ret

/* Adds R7 times number A at the sum's byte R4, which moves on. */
whole_row::
	lcall	aim
	mov	r1, DIRECT(4)
	inc	r4
	sjmp	row

/* accumulator = A^2 / R mod n: each cross product once, then all doubled, then the bytes' squares. */
mont_sqr::
	mov	multiplicand, a
	lcall	clear_sum
	mov	r4, a
	mov	r5, a
1$:	mov	a, multiplicand
	lcall	byte_of
	mov	r7, a
	inc	dpl
	mov	a, r4
	setb	c
	rlc	a
	mov	r1, a			/* 2 R4 + 1 */
	inc	r4
	mov	a, r3
	subb	a, r4
	mov	r3, a
	lcall	row
	cjne	r4, #BYTES - 1, 1$
	mov	r1, #0
	mov	r3, #<(2 * BYTES)
	lcall	double_bytes
	mov	a, multiplicand
	lcall	aim
	mov	r1, #0
2$:	clr	a
	rlc	a
	mov	r6, a
	movx	a, @dptr
	mov	b, a
	mul	ab
	add	a, r6			/* no square ends in 0xFF */
	mov	r2, a
	movx	a, @r1
	add	a, r2
	movx	@r1, a
	inc	r1
	movx	a, @r1
	addc	a, b
	movx	@r1, a
	inc	r1
	inc	dpl
	djnz	r3, 2$
	sjmp	mont_reduce

/* accumulator = multiplicand times number A, over R, mod n */
mont_mul::
	mov	r7, a
	lcall	clear_sum
	mov	a, r7
	lcall	multiply_add
/* accumulator = sum / R mod n */
mont_reduce::
	mov	r4, #0
	mov	r5, #0
1$:	mov	r1, DIRECT(4)
	movx	a, @r1
	mov	b, factor
	mul	ab
	mov	r7, a
	mov	a, modulus
	lcall	whole_row
	cjne	r4, #BYTES, 1$
	mov	a, r5
	rrc	a
/* Brings the accumulator, with the carry as its top bit, from below 2n to below n. */
reduce_once::
	clr	a
	rlc	a
	mov	r5, a
	mov	a, modulus
	lcall	subtract_number
	mov	a, r5
	subb	a, #0
	mov	r7, a
	mov	a, modulus
	ljmp	add_masked

/* Makes number A the modulus. Returns a status in A. */
mont_prepare::
	mov	modulus, a
	lcall	aim
	movx	a, @dptr
	jb	acc.0, 1$
	mov	a, #STATUS_EVEN_MODULUS
	ret
1$:	mov	r2, a
	mov	factor, #0
	clr	a
2$:	inc	factor			/* until factor times n ends in 0xFF */
	add	a, r2
	cjne	a, #0xFF, 2$
	clr	a
	ret

/* Refuses a number A that is not below n. Returns a status in A. */
mont_check::
	lcall	load
	mov	a, modulus
	lcall	subtract_number
	clr	a
	jc	1$
	mov	a, #STATUS_OPERAND_NOT_REDUCED
1$:	ret

/* accumulator = R mod n, which stands for 1 */
mont_one::
	lcall	clear_sum
	inc	a
	mov	r1, #ACCUMULATOR
	movx	@r1, a
/* accumulator = accumulator R mod n, by doublings alone */
mont_encode::
	mov	r4, #BYTES
1$:	mov	r6, #8
2$:	mov	r1, #ACCUMULATOR
	mov	r3, #BYTES
	lcall	double_bytes
	lcall	reduce_once
	djnz	r6, 2$
	djnz	r4, 1$
	ret

/* The sum becomes number A. */
load_sum::
	mov	r7, a
	lcall	clear_sum
	mov	a, r7
	lcall	aim
	mov	r1, #0
1$:	movx	a, @dptr
	movx	@r1, a
	next_byte

/* accumulator = number A / R mod n */
mont_decode::
	lcall	load_sum
	ljmp	mont_reduce
