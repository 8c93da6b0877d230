/* mp_swap_masked() of lib/mp.h, four bytes to a turn of the loop: ladders spend a noticeable part of their time here. */

#define MASK r20
#define COUNT r18

.macro	swap_byte
	ld	r22, X
	ld	r23, Z
	mov	r24, r22
	eor	r24, r23
	and	r24, MASK
	eor	r22, r24
	eor	r23, r24
	st	X+, r22
	st	Z+, r23
.endm

	.section .text.mp_swap_masked, "ax", @progbits
	.global	mp_swap_masked
	.type	mp_swap_masked, @function
mp_swap_masked:
	movw	r26, r24
	movw	r30, r22
	rjmp	2f
1:	.rept	4
	swap_byte
	.endr
2:	subi	COUNT, 4
	brsh	1b
	subi	COUNT, -4
	breq	4f
3:	swap_byte
	dec	COUNT
	brne	3b
4:	ret
	.size	mp_swap_masked, . - mp_swap_masked
