/* formula_run() of lib/formula.h. With a MAC unit, a compiled interpreter would take a seventh of the time. */

#define STEP r28
#define BASE r14
#define BASE_HIGH r15
#define FOUR r16
#define COUNT r17
#define OP r18

/* The registers from `low` on hold an offset, and get the address. */
.macro	address	low, high
	mul	\low, FOUR
	movw	\low, r0
	add	\low, BASE
	adc	\high, BASE_HIGH
.endm

	.section .text.formula_run, "ax", @progbits
	.global	formula_run
	.type	formula_run, @function
formula_run:
	.irp	register, BASE, BASE_HIGH, FOUR, COUNT, r28, r29
	push	\register
	.endr
	movw	BASE, r24
	movw	STEP, r22
	ldi	FOUR, 4
	rjmp	.Lnext

.Ladd:	call	fp_add
.Lnext:	movw	r30, STEP
	lpm	OP, Z+
	cpi	OP, 6		/* op_end */
	breq	.Lend
	lpm	r24, Z+
	lpm	r22, Z+
	lpm	r20, Z+
	movw	STEP, r30
	address	r24, r25
	address	r22, r23
	cpi	OP, 3		/* op_square */
	brsh	.Lunary
	address	r20, r21
	clr	r1
	cpi	OP, 1		/* op_sub */
	brlo	.Ladd
	breq	.Lsub
	call	fp_mul
	rjmp	.Lnext
.Lsub:	call	fp_sub
	rjmp	.Lnext

.Lunary:
	brne	.Lmove
	mov	COUNT, r20
.Lsquare:
	clr	r1
	call	fp_sqr
	dec	COUNT
	breq	.Lnext
	movw	r30, STEP
	sbiw	r30, 3
	lpm	r24, Z
	address	r24, r25
	movw	r22, r24
	rjmp	.Lsquare
.Lmove:	clr	r1
	call	formula_move
	rjmp	.Lnext

.Lend:	.irp	register, r29, r28, COUNT, FOUR, BASE_HIGH, BASE
	pop	\register
	.endr
	ret
	.size	formula_run, . - formula_run
