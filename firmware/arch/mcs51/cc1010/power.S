/* Squaring and multiplying from the top bit, for montgomery.S. */

#include "cc1010.h"

	.area	DSEG (DATA)
/* The three numbers of mont_power. */
power::	.ds	1
base::	.ds	1
exponent::
	.ds	1

bytes_left::
	.ds	1
window::
	.ds	1			/* the byte's remaining bits, and a 1 after them */

	.area	CSEG (CODE)

/* power = base^exponent */
mont_power::
	mov	bytes_left, #BYTES
	mov	window, #0x80
1$:	lcall	next_bit
	jz	3$
	jnc	1$
	mov	a, base
	lcall	load
2$:	mov	a, power
	lcall	store
4$:	lcall	next_bit
	jz	5$
	push	psw
	mov	a, power
	lcall	mont_sqr
	pop	psw
	jnc	2$
	mov	a, power
	lcall	store
	mov	multiplicand, base
	mov	a, power
	lcall	mont_mul
	sjmp	2$
3$:	lcall	mont_one		/* the exponent is zero */
	mov	a, power
	ljmp	store
5$:	ret

/* Returns the exponent's next bit in the carry, or else A zero. */
next_bit::
	mov	a, window
	add	a, acc
	jnz	1$
	mov	a, bytes_left
	jz	2$
	dec	bytes_left
	mov	r4, bytes_left
	mov	a, exponent
	lcall	byte_of
	setb	c
	rlc	a
1$:	mov	window, a
2$:	ret
