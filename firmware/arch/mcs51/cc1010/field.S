/* Arithmetic modulo p = 2^m - 2^s -+ 1, on fully reduced elements of BYTES bytes in page 0 of the external RAM.
   The result goes to R5, which is kept, and the operands are at R0 and R1. The time depends on the values.

   From the build: FOLD_BYTES is s/8 rounded up, and FOLD_HALVES is 1 if that made it one bit too many; FOLD_SUBTRACTS
   is 1 if 2^m = 2^s - 1; and OVERFLOW_PAIRS is the number of byte pairs above 2^m after the first fold. */

#include "cc1010.h"

#define HIGH (product + BYTES)

#if FOLD_SUBTRACTS
#define ADD_OR_SUBTRACT subb
#else
#define ADD_OR_SUBTRACT addc
#endif

	.area	CSEG (CODE)

/* Leaves the carry of the top byte. */
	.macro	combine	operation
	mov	dph, #0
	mov	dpl, r5
	mov	r3, #BYTES / 2
	clr	c
1$:
	.rept	2
	movx	a, @r1
	mov	r2, a
	movx	a, @r0
	operation	a, r2
	movx	@dptr, a
	inc	r0
	inc	r1
	inc	dpl
	.endm
	djnz	r3, 1$
	.endm

fp_sub::
	combine	subb
	jc	add_prime
	ret
add_prime::
	mov	dptr, #_fp_prime
	mov	r3, #BYTES
	ljmp	add_constant

/* Sets the carry if the number at R5 is below p. */
fp_is_residue::
	mov	dptr, #_fp_prime
	mov	r3, #BYTES
	ljmp	is_below

fp_add::
	combine	addc
	jc	subtract_prime
reduce_once:
	lcall	fp_is_residue
	jnc	subtract_prime
	ret
subtract_prime:
	mov	dptr, #_fp_prime
	mov	r3, #BYTES
	ljmp	subtract_constant

fp_sqr::
	lcall	square
	sjmp	fp_reduce

fp_mul::
	lcall	multiply
fp_reduce::
	mov	r4, #BYTES / 2
	lcall	fold
	mov	r4, #OVERFLOW_PAIRS
1$:	lcall	fold
	mov	r4, #1
	mov	a, HIGH
	jnz	1$
	mov	r0, DIRECT(5)
	i = 0
	.rept	BYTES
	mov	a, product + i
	movx	@r0, a
	inc	r0
	i = i + 1
	.endm
	ljmp	reduce_once

/* Takes H, the R4 pairs of bytes above 2^m, out of the product, and adds H 2^s +- H below. */
fold::
	mov	r0, #HIGH
	mov	r1, #product
	mov	r3, DIRECT(4)
	clr	c
1$:
	.rept	2
	mov	a, @r1
	ADD_OR_SUBTRACT	a, @r0
	mov	@r1, a
	inc	r0
	inc	r1
	.endm
	djnz	r3, 1$
	clr	f0			/* a carry that reaches 2^m waits here until H has gone */
	jnc	4$
2$:	cjne	r1, #HIGH, 3$
	setb	f0
	sjmp	4$
3$:	lcall	carry_once
	jc	2$
4$:	clr	c
#if FOLD_HALVES
	mov	r3, DIRECT(4)
5$:
	.rept	2
	dec	r0
	mov	a, @r0
	rrc	a
	mov	@r0, a
	.endm
	djnz	r3, 5$
	clr	a
	rrc	a
	add	a, product + FOLD_BYTES - 1
	mov	product + FOLD_BYTES - 1, a
#else
	mov	r0, #HIGH
#endif
	mov	r1, #product + FOLD_BYTES
6$:
	.rept	2
	clr	a
	xch	a, @r0
	addc	a, @r1
	mov	@r1, a
	inc	r0
	inc	r1
	.endm
	djnz	r4, 6$
	jnc	8$
7$:	inc	@r1
	mov	a, @r1
	inc	r1
	jz	7$
8$:	jnb	f0, 10$
	mov	r1, #HIGH
9$:	lcall	carry_once
	jc	9$
10$:	ret

/* Passes the carry of +- H through the byte at R1, and moves on. */
carry_once:
	setb	c
	mov	a, @r1
	ADD_OR_SUBTRACT	a, #0
	mov	@r1, a
	inc	r1
	ret
