/* point-mul by the `naf` method. It follows lib/ec_naf.c and lib/jacobian.c, and runs their formulas. */

#include "cc1010.h"
#include "curve.h"
#include "steps.h"

#define REGISTER(index) ((index) * BYTES)
#define REGISTER_Z REGISTER(4)
#define REGISTER_A REGISTER(5)

/* The scalars follow the eight registers, on the next page if they must. */
#define SCALAR_PAGE (REGISTER(8) + 2 * SCALAR_BYTES > 256)

	.area	XSEG (XDATA)
in_x::
out_x::	.ds	BYTES
in_y::
out_y::	.ds	BYTES
	l_in_x == BYTES
	l_out_x == BYTES
	l_in_y == BYTES
	l_out_y == BYTES
registers::
	.ds	REGISTER(6)
#if SCALAR_PAGE
	.ds	256 - REGISTER(8)
#endif
in_k::	.ds	SCALAR_BYTES
triple::
	.ds	SCALAR_BYTES

	.area	DSEG (DATA)
digit_byte::
	.ds	1			/* the address of k's current byte */
digit_mask::
	.ds	1
digits_left::
	.ds	1

	.area	CSEG (CODE)

	.macro	run	formula
	inc	DPS
	mov	dptr, #formula
	lcall	formula_run
	.endm

/* Readies a function of number.S for k. */
	.macro	with_k	constant
	mov	dptr, #constant
	mov	r3, #SCALAR_BYTES
	.endm

app::
	lcall	ec_mul
	ret

/* Returns a status in A. */
ec_mul::
	lcall	accept_point
	jnz	1$
	lcall	accept_scalar
	mov	MPAGE, #0
	jz	2$
1$:	ret
2$:	jnb	f0, 3$
	run	_minus_y
3$:	run	_from_affine
	mov	digit_byte, #<(in_k + SCALAR_BYTES)
	mov	digit_mask, #1
	mov	digits_left, #8 * SCALAR_BYTES
4$:	dec	digits_left
	lcall	next_digit
	jz	4$
	sjmp	7$

5$:	run	_twice
	lcall	next_digit
	jz	7$
	push	psw
	run	_scale_addend
	pop	psw
	jnc	6$
	run	_minus_b
6$:	run	_chord
7$:	djnz	digits_left, 5$

	mov	a, #REGISTER_Z
	mov	r5, a
	mov	r0, a
	mov	r1, a
	lcall	fp_add
	lcall	fp_inv
	run	_to_affine
	mov	a, #STATUS_OK
	ret

/* Returns a status in A. */
accept_point::
	mov	r5, #in_x
	lcall	fp_is_residue
	jnc	1$
	mov	r5, #in_y
	lcall	fp_is_residue
	jnc	1$
	run	_curve_equation
	mov	r5, #REGISTER_A
	mov	r3, #BYTES
	lcall	test_zero
	jz	2$
1$:	mov	a, #STATUS_NOT_ON_CURVE
2$:	ret

/* Returns a status in A. Replaces a k above n/2 by n - k, which F0 then tells, and triples it. */
accept_scalar::
	mov	MPAGE, #>in_k
	mov	r5, #<in_k
	mov	r3, #SCALAR_BYTES
	lcall	test_zero
	jz	1$
	with_k	_order
	lcall	is_below
	jc	2$
1$:	mov	a, #STATUS_SCALAR_OUT_OF_RANGE
	ret
2$:	with_k	_half_order
	lcall	is_below
	clr	f0
	jc	3$
	setb	f0
	with_k	_order
	lcall	subtract_from_constant
3$:	mov	r0, #<in_k
	mov	r1, #<triple
	mov	r3, #SCALAR_BYTES
	clr	a
4$:	mov	r2, a
	movx	a, @r0
	mov	b, #3
	mul	ab
	add	a, r2
	movx	@r1, a
	clr	a
	addc	a, b
	inc	r0
	inc	r1
	djnz	r3, 4$
	ret				/* 3k fits, so A is zero */

/* Moves down a bit. A is zero if the digit there is, and otherwise the carry is set if it is -1. */
next_digit::
	mov	a, digit_mask
	rr	a
	mov	digit_mask, a
	jnb	acc.7, 1$
	dec	digit_byte
1$:	mov	MPAGE, #>in_k
	mov	a, digit_byte
	mov	r0, a
	add	a, #SCALAR_BYTES
	mov	r1, a
	movx	a, @r0
	anl	a, digit_mask
	mov	r2, a
	add	a, #0xFF
	movx	a, @r1
	anl	a, digit_mask
	xrl	a, r2
	mov	MPAGE, #0
	ret

	.macro	fetch
	clr	a
	movc	a, @a+dptr
	inc	dptr
	.endm

/* Runs the formula at the second DPTR, which is selected. The steps and the caller get the first. */
formula_run::
	fetch
	jnz	1$
	dec	DPS
	ret
1$:	mov	r7, a
	fetch
	mov	r5, a
	fetch
	mov	r0, a
	fetch
	mov	r1, a
	dec	DPS
	cjne	r7, #STEP_MUL, 2$
	lcall	fp_mul
	sjmp	7$
2$:	cjne	r7, #STEP_SUB, 3$
	lcall	fp_sub
	sjmp	7$
3$:	cjne	r7, #STEP_SQR, 4$
	lcall	fp_sqr
	sjmp	7$
4$:	cjne	r7, #STEP_ADD, 5$
	lcall	fp_add
	sjmp	7$
5$:	cjne	r7, #STEP_COPY, 6$
	lcall	fp_copy
	sjmp	7$
6$:	mov	a, r0
	add	a, #<_fp_one
	mov	dpl, a
	clr	a
	addc	a, #>_fp_one
	mov	dph, a
	lcall	load_element
7$:	inc	DPS
	sjmp	formula_run
