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

/* Of lib/mp.h. MULACC takes its operands from memory: r9 points at the masked word, and r8 at its factor.
   The sum never reaches ACC_HIGH. */
function mp_sum_of_terms
	mulacc_save
	mulacc_on
	.irp	saved, ACC_LOW, ACC_MIDDLE, r8, r9, r10, r11
	push	\saved
	.endr
	mov	sp, r9
	mov	r14, ACC_LOW
	mov	@r13, r14
	mov	6(r13), r10
	mov	r13, r8
	add	#4, r8
1:	clr	ACC_MIDDLE
	mov	@r14+, r11
	xor	2(r13), r11
	mov	r11, 0(r9)
	mulacc	r9, 0, r8, 0
	add	#6, r8
	mov	@r10+, r11
	xor	8(r13), r11
	mov	r11, 0(r9)
	mulacc	r9, 0, r8, 0
	sub	#6, r8
	mov	ACC_LOW, 0(r12)
	mov	ACC_MIDDLE, ACC_LOW
	incd	r12
	dec.b	r15
	jnz	1b
	mov	ACC_LOW, r12
	.irp	saved, r11, r10, r9, r8, ACC_MIDDLE, ACC_LOW
	pop	\saved
	.endr
	mulacc_restore
	ret
end_function mp_sum_of_terms
