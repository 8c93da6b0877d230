/* Row-wise products of numbers of BYTES bytes, from page 0 of the external RAM to `product` in the internal one.
   The row is unrolled, and a squaring's shorter rows enter it further down. These functions keep R5. */

#include "cc1010.h"

	.area	DSEG (DATA)
product::
	.ds	2 * BYTES
multiplicand::
	.ds	BYTES

	.area	CSEG (CODE)

/* Fetches the multiplicand from R0, and clears the product's lower half. */
fetch_multiplicand::
	i = 0
	.rept	BYTES
	movx	a, @r0
	mov	multiplicand + i, a
	inc	r0
	i = i + 1
	.endm
	clr	a
	i = 0
	.rept	BYTES
	mov	product + i, a
	i = i + 1
	.endm
	ret

/* Adds A times the multiplicand's bytes from R0 on to the product's from R1 on, and writes the byte above them.
   DPTR is `steps`, plus STEP_BYTES for each byte of the multiplicand that is left out. */
#if EXTENDED
#define STEP_BYTES 4
row::
	mov	b, a
	clr	a
	jmp	@a+dptr
steps:
	.rept	BYTES
	mov	a, @r0
	MULACC(@r1)
	inc	r0
	inc	r1
	.endm
	clr	a
	mov	@r1, a
	MULACC(@r1)
	ret
#else
/* R6:R2 is the byte at R1 with the carry added. It stays below 0x1FF, so adding R6 to a high byte cannot overflow. */
#define STEP_BYTES 16
	.macro	low_byte
	mov	a, @r0
	inc	r0
	mov	b, r7
	mul	ab
	add	a, r2
	mov	@r1, a
	inc	r1
	mov	a, b
	addc	a, r6
	.endm
row::
	mov	r7, a
	mov	DIRECT(2), @r1
	clr	a
	mov	r6, a
	jmp	@a+dptr
steps:
	.rept	BYTES - 1
	low_byte
	add	a, @r1
	mov	r2, a
	clr	a
	rlc	a
	mov	r6, a
	.endm
	low_byte
	mov	@r1, a
	ret
#endif

/* product = the number at R0 times the one at R1 */
multiply::
	mov	r4, DIRECT(1)
	lcall	fetch_multiplicand
	mov	dptr, #steps
	mov	r3, #product
1$:	mov	r0, DIRECT(4)
	movx	a, @r0
	mov	r0, #multiplicand
	mov	r1, DIRECT(3)
	lcall	row
	inc	r4
	inc	r3
	cjne	r3, #product + BYTES, 1$
	ret

#if SQUARING
/* product = the square of the number at R0: each cross product once, then all doubled, then the bytes' squares. */
square::
	lcall	fetch_multiplicand
	mov	product + 2 * BYTES - 1, a
	mov	dptr, #steps
	mov	r4, #multiplicand
	mov	r3, #product + 1
1$:	mov	a, #STEP_BYTES
	add	a, dpl
	mov	dpl, a
	jnc	2$
	inc	dph
2$:	mov	r0, DIRECT(4)
	mov	a, @r0
	inc	r0
	mov	r1, DIRECT(3)
	lcall	row
	inc	r3
	inc	r3
	inc	r4
	cjne	r4, #multiplicand + BYTES - 1, 1$

	mov	r1, #product		/* the last CJNE has cleared the carry */
	mov	r3, #BYTES / 2
3$:
	.rept	4
	mov	a, @r1
	rlc	a
	mov	@r1, a
	inc	r1
	.endm
	djnz	r3, 3$

	mov	r0, #multiplicand
	mov	r1, #product
	mov	r3, #BYTES
#if EXTENDED
4$:	mov	a, @r0
	mov	b, a
	MULACC(@r1)
	inc	r1
	clr	a
	MULACC(@r1)
#else
4$:	clr	a
	rlc	a
	mov	r6, a
	mov	a, @r0
	mov	b, a
	mul	ab
	add	a, r6			/* no square ends in 0xFF */
	add	a, @r1
	mov	@r1, a
	inc	r1
	mov	a, b
	addc	a, @r1
	mov	@r1, a
#endif
	inc	r0
	inc	r1
	djnz	r3, 4$
	ret
#endif
