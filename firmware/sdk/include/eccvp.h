/* Named regions for `eccvp run --measure NAME`.

       ECCVP_BEGIN(signing);
       ...
       ECCVP_END(signing);

   Each is a label and emits no code. Both must be in the same function; a name may be used for several stretches,
   which are then summed. The compiler moves no access to memory across them, but may move work on local variables. */

#ifndef ECCVP_H
#define ECCVP_H

#define ECCVP_BEGIN(name) ECCVP_LABEL(#name ".begin.")
#define ECCVP_END(name) ECCVP_LABEL(#name ".end.")

#ifdef __SDCC
/* A real label would end the scope of the compiler's own, and only global symbols reach the map. */
#define ECCVP_TEXT(number) #number
#define ECCVP_LINE(number) ECCVP_TEXT(number)
#define ECCVP_LABEL(prefix) __asm__(prefix ECCVP_LINE(__LINE__) " == .")
#else
#define ECCVP_LABEL(prefix) __asm__ volatile(prefix "%=:" ::: "memory")
#endif

#endif
