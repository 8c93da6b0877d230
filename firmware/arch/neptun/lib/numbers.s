; Field elements and integers alike are eleven words, the lowest first.
;
; A routine takes its sources at pa and pb and its result at pd. Unless it says otherwise, it keeps those three, may
; change every other register, takes the same time for all values, and finds and leaves the accumulator clear.

.include "runtime.s"

.equ words, 11
.equ top, words - 1

; The reasons of firmware/lib/status.h.
.equ not_on_curve, 1
.equ scalar_out_of_range, 2
.equ fault_detected, 3
.equ operand_not_reduced, 4
.equ not_in_subgroup, 6

; These call a routine: on a source; for a result; for a result from one source; from two.
.macro test routine, a
  mov pa, \a
  call \routine
.endm

.macro make routine, d
  mov pd, \d
  call \routine
.endm

.macro unary routine, d, a
  mov pa, \a
  make \routine, \d
.endm

.macro binary routine, d, a, b
  mov pb, \b
  unary \routine, \d, \a
.endm

; The body of a routine that combines two numbers word by word. It changes only r0 and the flags.
.macro word_by_word first, rest
  .for i, 0, top
    ld [pa + \i]
    mov r0, m | ld [pb + \i]
    .if \i == 0
      \first _, r0, m | st [pd + \i]
    .else
      \rest _, r0, m | st [pd + \i]
    .endif
  .endfor
  ret
.endm

; Ends the run as rejected, unless `passes`, a branch, is taken.
.macro require passes, reason
  \passes .passed\@
  str \reason, [host_reject]
.passed\@:
.endm

; Sets Z if a number has no bits above a field element's 163.
.macro test_length address
  ld [\address + top]
  shr _, m, 3
.endm

.macro require_element address, reason
  test_length \address
  require beq, \reason
.endm
