/* modexp */

#include "montgomery.inc"

	.area	XSEG (XDATA)
sum::	.ds	BYTES
out_r::	.ds	BYTES
in_base::
	.ds	BYTES
in_exponent::
	.ds	BYTES
in_modulus::
	.ds	BYTES
result::
	.ds	BYTES

	.area	CSEG (CODE)
app::
	with	mont_prepare, in_modulus
	jnz	1$
	with	mont_check, in_base
	jnz	1$
	with	load, in_base
	lcall	mont_encode
	with	store, in_base
	mov	power, #AT(result)
	mov	base, #AT(in_base)
	mov	exponent, #AT(in_exponent)
	lcall	mont_power
	with	mont_decode, result
	mov	a, #STATUS_OK
1$:	ret
