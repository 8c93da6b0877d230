/* The helpers that clang calls for the library's C, other than to multiply. Arguments are in r12 to r14. */

#include "function.h"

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
