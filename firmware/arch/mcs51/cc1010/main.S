/* Sets the core up, and runs the app, which returns a status in A. */

#include "cc1010.h"

	.area	CSEG (CODE)
_main::
	mov	CKCON, #0		/* the on-chip external RAM needs no stretch */
	mov	MPAGE, #0
#if EXTENDED
	mov	EXCON, #1
#endif
	lcall	app
	mov	dpl, a
	ret
