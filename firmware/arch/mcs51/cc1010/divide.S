/* fp_inv of the element at R5, by Chang Shantz's division, as in lib/fp_divide.c.
   It overwrites the three elements after it. Zero stays zero. */

#include "cc1010.h"

	.area	DSEG (DATA)
/* The addresses of two pairs (a, u) of adjacent elements, for each of which a = u divisor (mod p). */
pair::	.ds	1
other::	.ds	1

	.area	CSEG (CODE)
fp_inv::
	mov	r3, #BYTES
	lcall	test_zero
	jnz	1$
	ret
1$:	push	DIRECT(5)
	mov	pair, r5
	lcall	next_element
	mov	dptr, #_fp_one
	lcall	load_element
	lcall	next_element
	mov	other, r5
	mov	dptr, #_fp_prime
	lcall	load_element
	lcall	next_element
	mov	r0, a
	mov	r1, a
	lcall	fp_sub

2$:	mov	r5, pair
	mov	r0, pair
	movx	a, @r0
	jb	acc.0, 4$
	clr	c
	lcall	halve
	lcall	next_element
	mov	r0, a
	movx	a, @r0
	rrc	a
	jnc	3$
	lcall	add_prime
3$:	lcall	halve
	sjmp	2$

4$:	lcall	next_element		/* both a are odd: find the larger, from the top */
	mov	r0, a
	mov	a, other
	add	a, #BYTES
	mov	r1, a
	mov	r3, #BYTES
5$:	dec	r0
	dec	r1
	movx	a, @r1
	mov	r2, a
	movx	a, @r0
	cjne	a, DIRECT(2), 6$
	djnz	r3, 5$
	mov	r0, DIRECT(5)		/* both are 1, and u is the inverse */
	pop	DIRECT(5)
	sjmp	fp_copy

6$:	mov	a, pair
	jnc	7$
	xch	a, other
	mov	pair, a
7$:	mov	r5, a
	mov	r0, a
	mov	r1, other
	lcall	fp_sub			/* it does not borrow, so R0 and R1 end at the two u */
	mov	r5, DIRECT(0)
	lcall	fp_sub
	sjmp	2$

/* Shifts the element at R5 right, with the carry as its new top bit. */
halve::
	mov	f0, c
	mov	a, r5
	add	a, #BYTES
	mov	r0, a
	mov	c, f0
	mov	r3, #BYTES
1$:	dec	r0
	movx	a, @r0
	rrc	a
	movx	@r0, a
	djnz	r3, 1$
	ret

/* R5 = A = the address of the element after R5's. */
next_element::
	mov	a, r5
	add	a, #BYTES
	mov	r5, a
	ret

load_element::
	mov	r3, #BYTES
	ljmp	load_constant

/* Copies the element at R0 to R5. */
fp_copy::
	mov	r1, DIRECT(5)
	mov	r3, #BYTES
1$:	movx	a, @r0
	movx	@r1, a
	inc	r0
	inc	r1
	djnz	r3, 1$
	ret
