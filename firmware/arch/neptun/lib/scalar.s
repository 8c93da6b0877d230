; What every user of the group's order needs.

.include "constants.s"
.include "moves.s"

.equ scalar_bits, 163
.equ scratch, work + 4 * words

.rom
order: words_of_order

.code

; [pd] = r0. Keeps r3.
set_small:
  str r0, [pd]
  .for i, 1, top
    str 0, [pd + \i]
  .endfor
  ret

.macro set d, value
  mov r0, \value
  make set_small, \d
.endm

; [pd] = [pa] where r3 is all ones; where it is zero, [pd] stays. Keeps r3.
select:
  ld [pd]
  .for i, 0, top
    mov r0, m | ld [pa + \i]
    xor r1, r0, m
    .if \i < top
      and r1, r1, r3 | ld [pd + \i + 1]
    .else
      and r1, r1, r3
    .endif
    xor _, r0, r1 | st [pd + \i]
  .endfor
  ret

; [pd] = [pa] + [pb] and [pa] - [pb], with the carry or the borrow in C. After int_sub, Z says that they are equal.
int_add: word_by_word add, adc
int_sub: word_by_word sub, sbc

; Sets C if [pa] lies in 1..n-1. Changes pb, pd and the scratch.
is_scalar:
  call is_zero
  sub _, 0, r0
  bcc .done
  mov pb, order
  make int_sub, scratch
.done:
  ret

; r0 = bit r2 of the number at pa. Changes pa, and keeps r1 to r3.
bit_of:
  shr r0, r2, 4
  add pa, pa, r0
  ld [pa]
  shr r0, m, r2
  and r0, r0, 1
  ret
