/* The helpers that clang calls for the library's C. Arguments are in r12 to r15, results in r12 and r13. */

#define MPY &0x130
#define MAC &0x134
#define OP2 &0x138
#define RESLO &0x13A
#define RESHI &0x13C

.macro function name
	.section .text.\name, "ax", @progbits
	.global	\name
	.type	\name, @function
\name:
.endm

.macro end_function name
	.size	\name, . - \name
.endm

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

function memcpy
	mov	r12, r15
	jmp	2f
1:	mov.b	@r13+, r11
	mov.b	r11, 0(r15)
	inc	r15
2:	dec	r14
	jc	1b
	ret
end_function memcpy

function memset
	mov	r12, r15
	jmp	2f
1:	mov.b	r13, 0(r15)
	inc	r15
2:	dec	r14
	jc	1b
	ret
end_function memset
