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
