/* mod-mul. With one factor in Montgomery's form, the product comes out plain. */

#include "montgomery.inc"

	.area	XSEG (XDATA)
sum::	.ds	BYTES
out_r::	.ds	BYTES
in_a::	.ds	BYTES
in_b::	.ds	BYTES
in_modulus::
	.ds	BYTES

	.area	CSEG (CODE)
app::
	with	mont_prepare, in_modulus
	jnz	1$
	with	mont_check, in_a
	jnz	1$
	with	mont_check, in_b
	jnz	1$
	with	load, in_a
	lcall	mont_encode
	with	store, in_a
	multiply_by	mont_mul, in_a, in_b
	mov	a, #STATUS_OK
1$:	ret
