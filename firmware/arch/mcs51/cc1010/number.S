/* A number of R3 bytes at R5, in the page that MPAGE selects, and a constant at DPTR. These functions keep R5. */

#include "cc1010.h"

	.area	CSEG (CODE)

/* Starts a loop over the constant's bytes, with the next in A and R0 at the number's. */
	.macro	each_byte
	mov	r0, DIRECT(5)
	clr	c
1$:	clr	a
	movc	a, @a+dptr
	inc	dptr
	.endm

	.macro	store_byte
	movx	@r0, a
	inc	r0
	djnz	r3, 1$
	ret
	.endm

load_constant::
	each_byte
	store_byte

add_constant::
	each_byte
	mov	r2, a
	movx	a, @r0
	addc	a, r2
	store_byte

subtract_constant::
	each_byte
	mov	r2, a
	movx	a, @r0
	subb	a, r2
	store_byte

subtract_from_constant::
	each_byte
	mov	r2, a
	movx	a, @r0
	xch	a, r2
	subb	a, r2
	store_byte

/* Sets the carry if the number is below the constant. */
is_below::
	mov	a, r5
	add	a, r3
	mov	r0, a
1$:	dec	r0
	mov	a, r3
	dec	a
	movc	a, @a+dptr
	mov	r2, a
	movx	a, @r0
	cjne	a, DIRECT(2), 2$
	djnz	r3, 1$
2$:	ret

/* Leaves A zero if the number is. */
test_zero::
	mov	r0, DIRECT(5)
1$:	movx	a, @r0
	jnz	2$
	inc	r0
	djnz	r3, 1$
2$:	ret
