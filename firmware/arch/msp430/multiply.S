/* C's multiplications, on the memory-mapped multiplier. Arguments are in r12 to r15, results in r12 and r13. */

#include "function.h"

#define MPY &0x130
#define MAC &0x134
#define OP2 &0x138
#define RESLO &0x13A
#define RESHI &0x13C

function __mspabi_mpyi_hw
	mov	r12, MPY
	mov	r13, OP2
	mov	RESLO, r12
	ret
end_function __mspabi_mpyi_hw

function __mspabi_mpyl_hw
	mov	r12, MPY
	mov	r14, OP2
	mov	r12, MAC
	mov	RESLO, r12
	mov	RESHI, RESLO
	mov	r15, OP2
	mov	r13, MAC
	mov	r14, OP2
	mov	RESLO, r13
	ret
end_function __mspabi_mpyl_hw

/* Of lib/mp.h. The terms' pointers are r14 and r10; their masks and factors are read where they are. */
function mp_sum_of_terms
	push	r10
	mov	r14, RESLO
	mov	@r13, r14
	mov	6(r13), r10
1:	clr	RESHI
	mov	@r14+, r11
	xor	2(r13), r11
	mov	r11, MAC
	mov	4(r13), OP2
	mov	@r10+, r11
	xor	8(r13), r11
	mov	r11, MAC
	mov	10(r13), OP2
	mov	RESLO, 0(r12)
	mov	RESHI, RESLO
	incd	r12
	dec.b	r15
	jnz	1b
	mov	RESLO, r12
	pop	r10
	ret
end_function mp_sum_of_terms
