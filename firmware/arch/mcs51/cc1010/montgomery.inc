#pragma once

/// The interface of montgomery.S, which follows lib/montgomery.h for numbers of BYTES bytes: 64 or 128.
///
/// An app starts its external RAM with `sum`, of 2 BYTES bytes, and follows it with its numbers. A number is known by
/// one byte, its address over 64. The functions work on the sum's upper half, the accumulator, and a number in A.

#include "cc1010.h"

#define AT(number) ((number - sum) / 64)

	.macro	with	function, number
	mov	a, #AT(number)
	lcall	function
	.endm

	.macro	multiply_by	function, first, second
	mov	multiplicand, #AT(first)
	with	function, second
	.endm
