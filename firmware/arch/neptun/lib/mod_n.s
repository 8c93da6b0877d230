; Arithmetic modulo the group's order, in Montgomery's form with R = 2^176. These routines change the base registers
; and the scratch.

.include "scalar.s"

.code

; [pd] = [pa] + [pb] mod n
mod_add:
  call int_add
  jmp mod_reduce

; Reduces [pd] from below 2n to below n.
mod_reduce:
  mov r2, pd
  binary int_sub, scratch, pd, order
  sbc r3, r3, r3
  xor r3, r3, -1
  unary select, r2, scratch
  ret

; Adds a product of two words to the accumulator.
.macro imac x, y
  imacl _, \x, \y
  imacm _, \x, \y
  imacm _, \y, \x
  imach _, \x, \y
.endm

; Adds [pa + r1] [pb + r3] + ... + [pa + r3] [pb + r1] to the accumulator. Keeps r1, r3 and pd.
mod_column:
  add pa, pa, r1
  add pb, pb, r3
  sub r2, r3, r1 | ld [pa]
.next:
  mov r0, m | ld [pb]
  imac r0, m
  add pa, pa, 1
  sub pb, pb, 1
  sub r2, r2, 1 | ld [pa]
  bcc .next
  ret

; One column of a b + q n, where a and b are on the stack and q is at pd.
.macro both_columns
  ldr pa, [sp + 1]
  ldr pb, [sp]
  call mod_column
  mov pb, order
  test mod_column, pd
.endm

; [pd] = [pa] [pb] / R mod n, by finely integrated product scanning. One operand must be below n, and the result must
; be neither. It holds the quotient q first.
mod_mul:
  push pa
  push pb
  set pd, 0
  mov r1, 0
  mov r3, 0
.low:
  both_columns
  mova r0                               ; q's next word is this one times -1/n, which makes the column zero
  shr r2, r0, 8
  imul r2, r2, order_inverse
  imul pa, r0, order_inverse >> 8
  add r2, r2, pa
  shl r2, r2, 8
  imul r0, r0, order_inverse
  add pa, pd, r3
  add r0, r0, r2 | st [pa]
  imac r0, order_low
  shift
  add r3, r3, 1
  sub _, r3, words
  bne .low
  mov r3, top
.high:
  add r1, r1, 1
  both_columns
  add pa, pd, r1
  sub pa, pa, 1
  st [pa] | shift
  sub _, r1, top
  bne .high
  st [pd + top] | shift
  add sp, sp, 2
  jmp mod_reduce

; [pd] = [pa] / 2
int_halve:
  sub _, r0, r0 | ld [pa + top]
  .for i, 0, top
    rrc _, m | st [pd + top - \i]
    .if \i < top
      ld [pa + top - \i - 1]
    .endif
  .endfor
  ret

; `mod_inverse` = R / `mod_inverse` mod n, by Kaliski's method, in the first four elements of `work`. The operand must
; lie in 1..n-1, and the time depends on it.
.equ mod_inverse, work
mod_inv:
  .equ .v, mod_inverse
  .equ .u, work + words
  .equ .r, work + 2 * words
  .equ .s, work + 3 * words
  unary copy, .u, order
  set .r, 0
  set .s, 1
  mov r3, 0                             ; k, the number of halvings

.step:
  add r3, r3, 1 | ld [.u]
  and _, m, 1 | ld [.v]
  beq .halve_u
  mov pa, .v
  and _, m, 1
  beq .halve_v
  mov pb, .u
  make int_sub, scratch
  beq .finish
  bcs .reduce_u
  binary int_add, .s, .s, .r
  mov pa, scratch
.halve_v:
  make int_halve, .v
  binary int_add, .r, .r, .r
  jmp .step
.reduce_u:
  binary int_sub, .u, .u, .v
  binary int_add, .r, .r, .s
.halve_u:
  unary int_halve, .u, .u
  binary int_add, .s, .s, .s
  jmp .step

.finish:                                ; with the last step's doubling, r = -2^k / a, and k is at least 163
  push r3
  binary mod_add, .r, .r, .r
  binary int_sub, .r, order, .r
.long_enough:                           ; for the factor 2^(352 - k) to have no more than 176 bits
  ld [sp]
  sub _, 16 * words, m
  bcs .scale
  add _, m, 1 | st [sp]
  binary mod_add, .r, .r, .r
  jmp .long_enough
.scale:
  set .s, 0
  pop r2
  sub r2, 32 * words, r2
  shr pa, r2, 4
  add pa, pa, .s
  shl _, 1, r2 | st [pa]
  binary mod_mul, mod_inverse, .r, .s
  ret
