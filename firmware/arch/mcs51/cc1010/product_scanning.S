/* `multiply` as in row_wise.S, but column by column, with both factors in the internal RAM and the sum in R4:R3:R2.
   The longest column is unrolled, and the others enter it further down. */

#include "cc1010.h"

#define STEP_BYTES 15

	.area	DSEG (DATA)
product::
	.ds	2 * BYTES
factors::
	.ds	2 * BYTES

	.area	CSEG (CODE)

/* Copies a factor from R0 to R1. */
fetch_factor::
	mov	r2, #BYTES
1$:	movx	a, @r0
	mov	@r1, a
	inc	r0
	inc	r1
	djnz	r2, 1$
	ret

/* Sums R7 products, up from R0 and down from R1, and stores the column's byte at R6. */
column::
	mov	a, #BYTES
	clr	c
	subb	a, r7
	mov	b, #STEP_BYTES
	mul	ab
	mov	dptr, #1$
	xch	a, b
	add	a, dph
	mov	dph, a
	mov	a, b
	jmp	@a+dptr
1$:
	.rept	BYTES
	mov	a, @r0
	mov	b, @r1
	inc	r0
	dec	r1
	mul	ab
	add	a, r2
	mov	r2, a
	mov	a, b
	addc	a, r3
	mov	r3, a
	clr	a
	addc	a, r4
	mov	r4, a
	.endm
	mov	r0, DIRECT(6)
	inc	r6
	clr	a
	xch	a, r4
	xch	a, r3
	xch	a, r2
	mov	@r0, a
	ret

multiply::
	mov	r3, DIRECT(1)
	mov	r1, #factors
	lcall	fetch_factor
	mov	r0, DIRECT(3)
	lcall	fetch_factor
	clr	a
	mov	r3, a
	mov	r4, a
	mov	r7, a
	mov	r6, #product
1$:	mov	r0, #factors
	mov	a, #factors + BYTES
	add	a, r7
	mov	r1, a
	inc	r7
	lcall	column
	cjne	r7, #BYTES, 1$
2$:	dec	r7
	mov	a, #factors + BYTES
	clr	c
	subb	a, r7
	mov	r0, a
	mov	r1, #factors + 2 * BYTES - 1
	lcall	column
	cjne	r7, #0, 2$
	ret
