/* C's multiplications, on MULACC. Arguments are in r12 to r15, results in r12 and r13.
   They keep the mode and the accumulator, so an interrupt handler may call them in the middle of a kernel. */

#include "function.h"
#include "mulacc.h"

/* The low half of a product does not depend on its operands' high halves. */
function __mspabi_mpyi_hw
	mov	r13, r14
	br	#__mspabi_mpyl_hw
end_function __mspabi_mpyi_hw

function __mspabi_mpyl_hw
	mulacc_save
	mulacc_on
	.irp	saved, ACC_LOW, ACC_MIDDLE, ACC_HIGH, r15, r14, r13, r12
	push	\saved
	.endr
	mov	sp, r13
	mov	sp, r14
	add	#4, r14
	clr	ACC_LOW
	clr	ACC_MIDDLE
	mulacc	r13, 1, r14, 0
	mulacc_shift r12
	mulacc	r13, -1, r14, 1
	mulacc	r13, 0, r14, 0
	mov	ACC_LOW, r13
	add	#8, sp
	.irp	saved, ACC_HIGH, ACC_MIDDLE, ACC_LOW
	pop	\saved
	.endr
	mulacc_restore
	ret
end_function __mspabi_mpyl_hw
