/* The field-* workloads. The build defines OPERATION as the function to run, and its number of OPERANDS. */

#include "cc1010.h"

	.area	XSEG (XDATA)
in_a::
out_r::	.ds	BYTES
	l_in_a == BYTES
	l_out_r == BYTES
#if OPERANDS == 2
in_b::	.ds	BYTES
#elif INVERTS
scratch::
	.ds	3 * BYTES
#endif

	.area	CSEG (CODE)
app::
#if OPERANDS == 2
	mov	r5, #in_b
	lcall	fp_is_residue
	jnc	1$
	mov	r1, #in_b
#endif
	mov	r5, #in_a
	lcall	fp_is_residue
	jnc	1$
	mov	r0, #in_a
	lcall	OPERATION
	mov	a, #STATUS_OK
	ret
1$:	mov	a, #STATUS_OPERAND_NOT_REDUCED
	ret
