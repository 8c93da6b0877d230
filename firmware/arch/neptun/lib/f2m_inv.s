; Inversion by Itoh and Tsujii's method, in the first three elements of `work`.

.include "moves.s"
.include "f2m_mul.s"
.include "f2m_sqr.s"

.equ inverse, work
.equ power, work + words
.equ product, work + 2 * words

.code

; [pd] = [pa] squared pb times. Changes pa and pb.
f2m_sqr_times:
.next:
  call f2m_sqr
  mov pa, pd
  sub pb, pb, 1
  bne .next
  ret

; Inverts `inverse` in place; zero stays zero. Changes the base registers.
;
; With B(k) = a^(2^k - 1), B(j + k) = B(j)^(2^k) B(k), and 1/a = B(162)^2. As 162 = 2 * 3^4, k is tripled four times
; and doubled once: 9 multiplications and 162 squarings.
f2m_inv:
  push 1                                ; k
.triple:
  ld [sp]
  binary f2m_sqr_times, power, inverse, m
  binary f2m_mul, product, power, inverse
  ld [sp]
  sub _, m, 81
  beq .done
  binary f2m_sqr_times, product, product, m
  binary f2m_mul, power, product, inverse
  unary copy, inverse, power
  ld [sp]
  add r0, m, m
  add _, r0, m | st [sp]
  jmp .triple
.done:
  pop _
  unary f2m_sqr, inverse, product
  ret
