; Routines that move numbers or look at them. All keep r3.

.include "numbers.s"

.code

; [pd] = [pa]
copy:
  .for i, 0, top
    ld [pa + \i]
    str m, [pd + \i]
  .endfor
  ret

; Sets Z if [pa] is zero. r0 is then zero too.
is_zero:
  mov r0, 0 | ld [pa]
  .for i, 1, top
    or r0, r0, m | ld [pa + \i]
  .endfor
  or r0, r0, m
  ret
