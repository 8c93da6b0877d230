/* int-mul */

#include "cc1010.h"

	.area	XSEG (XDATA)
in_a::	.ds	BYTES
in_b::	.ds	BYTES
out_r::	.ds	2 * BYTES

	.area	CSEG (CODE)
app::
	mov	r5, #out_r
	mov	r0, #in_a
	mov	r1, #in_b
	lcall	int_mul
	mov	a, #STATUS_OK
	ret

int_mul::
	lcall	multiply
	mov	r0, #product
	mov	r1, DIRECT(5)
	mov	r3, #BYTES / 2
1$:
	.rept	4
	mov	a, @r0
	movx	@r1, a
	inc	r0
	inc	r1
	.endm
	djnz	r3, 1$
	ret
