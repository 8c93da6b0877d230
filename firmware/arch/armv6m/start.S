/* From reset to main(). The images take no interrupts, so the vectors end with HardFault. */

	.syntax	unified
	.thumb

	.section .vectors, "a", %progbits
	.word	__stack_top, _start, Default_Handler, Default_Handler

	.section .text._start, "ax", %progbits
	.global	_start
	.type	_start, %function
_start:
	bl	main
	.size	_start, . - _start

	.type	Default_Handler, %function
Default_Handler:
	b	Default_Handler
	.size	Default_Handler, . - Default_Handler
