/* From reset to main(), and from the status that it returns in DPL to the host port.
   The images take no interrupts, and no variable is cleared or initialised: the inputs are in RAM already. */

	.module	start

/* The first module sets the order of the areas. The stack gets all the internal RAM that is left. */
	.area	REG_BANK_0 (REL,OVR,DATA)
	.ds	8
	.area	DSEG (DATA)
	.area	SSEG (DATA)
__start__stack::
	.ds	1
	.area	XSEG (XDATA)
	.area	HOME (CODE)
	.area	CSEG (CODE)
	.area	CONST (CODE)

	.area	HOME (CODE)
start::
	mov	sp, #__start__stack - 1
	lcall	_main
	mov	a, dpl
	jnz	refuse
	mov	HOST_PORT_BASE, a
	sjmp	.
refuse:
	mov	HOST_PORT_BASE + 1, a
	sjmp	.
