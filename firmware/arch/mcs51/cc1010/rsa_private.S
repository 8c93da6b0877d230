/* rsa-private, as apps/rsa_private.c does it. BYTES is the size of a prime. */

#include "montgomery.inc"

	.area	XSEG (XDATA)
sum:
out_r::	.ds	2 * BYTES
in_c::	.ds	BYTES
c_high:	.ds	BYTES
in_p::	.ds	BYTES
in_q::	.ds	BYTES
in_dp::	.ds	BYTES
in_dq::	.ds	BYTES
in_qinv::
	.ds	BYTES
p_radix_squared::
	.ds	BYTES
q_radix_squared::
	.ds	BYTES
power_p::
	.ds	BYTES
power_q::
	.ds	BYTES
scratch::
	.ds	BYTES

	.area	DSEG (DATA)
p_factor::
	.ds	1

	.area	CSEG (CODE)
app::
	with	derive, in_p
	jnz	1$
	with	store, p_radix_squared
	mov	p_factor, factor
	with	derive, in_q
	jnz	1$
	with	store, q_radix_squared

	lcall	clear_sum
	multiply_by	multiply_add, in_p, in_q
	with	aim, in_c
	mov	r1, #0
	mov	r3, #2 * BYTES
	setb	c
	lcall	subtract_bytes		/* pq - c - 1 */
	mov	a, #STATUS_OPERAND_NOT_REDUCED
	jc	1$
	lcall	rsa_private
	mov	a, #STATUS_OK
1$:	ret

/* Makes number A the modulus, and leaves R^2 in the accumulator. Returns a status in A. */
derive::
	lcall	mont_prepare
	jnz	1$
	lcall	mont_one
	lcall	mont_encode
	clr	a
1$:	ret

/* power = c^exponent in Montgomery's form, with number A as the modulus's R^2. */
raise_c::
	mov	multiplicand, a
	with	mont_mul, c_high
	with	store, scratch
	with	mont_mul, scratch
	with	store, scratch
	with	mont_mul, in_c
	with	add_number, scratch
	lcall	reduce_once
	with	store, scratch
	mov	base, #AT(scratch)
	ljmp	mont_power

/* With q as the modulus. */
rsa_private::
	mov	power, #AT(power_q)
	mov	exponent, #AT(in_dq)
	with	raise_c, q_radix_squared
	with	mont_decode, power_q
	with	store, power_q

	mov	modulus, #AT(in_p)
	mov	factor, p_factor
	mov	power, #AT(power_p)
	mov	exponent, #AT(in_dp)
	with	raise_c, p_radix_squared

	multiply_by	mont_mul, power_q, p_radix_squared	/* reduces it too, so q may be the larger prime */
	with	store, scratch
	with	load, power_p
	with	subtract_number, scratch
	subb	a, acc
	mov	r7, a
	with	add_masked, in_p
	with	store, scratch
	multiply_by	mont_mul, scratch, in_qinv
	with	store, scratch
	with	load_sum, power_q
	multiply_by	multiply_add, scratch, in_q
	ret
