/* From reset to main(). The images take no interrupts, so the reset vector is the only one. */

	.section .resetvec, "a", @progbits
	.word	_start

	.section .text._start, "ax", @progbits
	.global	_start
	.type	_start, @function
_start:
	mov	#__stack_top, sp
	br	#main
	.size	_start, . - _start
