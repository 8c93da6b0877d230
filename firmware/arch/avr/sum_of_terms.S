/* mp_sum_of_terms() of lib/mp.h. gcc has too few pointers for it. */

#define CARRY r20
#define COUNT r18
#define X_MASK r22
#define X_FACTOR r23
#define Y_MASK r19
#define Y_FACTOR r21

	.section .text.mp_sum_of_terms, "ax", @progbits
	.global	mp_sum_of_terms
	.type	mp_sum_of_terms, @function
mp_sum_of_terms:
	push	r28
	push	r29
	movw	r30, r22
	ld	r26, Z+
	ld	r27, Z+
	ld	X_MASK, Z+
	ld	X_FACTOR, Z+
	ld	r28, Z+
	ld	r29, Z+
	ld	Y_MASK, Z+
	ld	Y_FACTOR, Z
	movw	r30, r24
1:	ld	r24, X+
	eor	r24, X_MASK
	mul	r24, X_FACTOR
	movw	r24, r0
	add	r24, CARRY
	ldi	CARRY, 0
	adc	CARRY, r25
	ld	r25, Y+
	eor	r25, Y_MASK
	mul	r25, Y_FACTOR
	add	r24, r0
	adc	CARRY, r1
	st	Z+, r24
	dec	COUNT
	brne	1b
	clr	r1
	mov	r24, CARRY
	pop	r29
	pop	r28
	ret
	.size	mp_sum_of_terms, . - mp_sum_of_terms
