/* rsa-public: r = m^65537 mod n */

#include "montgomery.inc"

	.area	XSEG (XDATA)
sum::	.ds	BYTES
out_r::	.ds	BYTES
in_n::	.ds	BYTES
in_m::	.ds	BYTES
result::
	.ds	BYTES

	.area	DSEG (DATA)
squarings::
	.ds	1

	.area	CSEG (CODE)
app::
	with	mont_prepare, in_n
	jnz	1$
	with	mont_check, in_m
	jnz	1$
	with	load, in_m
	lcall	mont_encode
	with	store, result
	lcall	rsa_public
	mov	a, #STATUS_OK
1$:	ret

/* From m in Montgomery's form in `result`. The last factor is plain, and so is the product. */
rsa_public::
	mov	squarings, #16
1$:	with	mont_sqr, result
	with	store, result
	djnz	squarings, 1$
	multiply_by	mont_mul, result, in_m
	ret
