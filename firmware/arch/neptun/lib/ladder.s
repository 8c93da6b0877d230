; The Montgomery ladder on x alone, by the formulas of Lopez and Dahab. The program defines `scalar` and `point_x`.

.include "curve.s"

.ram
bit_index: .space 1
last_bit:  .space 1

.rom
root_of_b: words_of_root_of_b

.code

; (X1 : Z1) = (X2 : Z2) where r3 is all ones.
select_point:
  unary select, X1, X2
  unary select, Z1, Z2
  ret

; (X1 : Z1) = kP and (X2 : Z2) = (k + 1)P, given in Z1 any Z but zero for P. k must lie in 1..n-1, and becomes k + 2n:
; a number of 164 bits for every k, and the same multiple of every point, since the curve has 2n of them.
;
; The first point is always the one that was doubled last. Addition is symmetric, so a step has only to select which
; point it doubles: the other one, if its bit differs from the last. No branch and no address depends on k.
ladder:
  binary int_add, scalar, scalar, order
  call int_add
  binary f2m_mul, X1, point_x, Z1
  unary copy, X2, X1
  unary copy, Z2, Z1
  str scalar_bits, [bit_index]
  str 1, [last_bit]

.double:                                ; X = (X^2 + sqrt(b) Z^2)^2, Z = X^2 Z^2
  unary f2m_sqr, X1, X1
  unary f2m_sqr, U, Z1
  binary f2m_mul, Z1, X1, U
  unary f2m_mul, T, root_of_b
  binary f2m_add, X1, X1, T
  call f2m_sqr

  ld [bit_index]
  sub _, m, 1 | st [bit_index]
  bcs .sort
  binary f2m_mul, T, X1, Z2
  binary f2m_mul, U, X2, Z1
  ldr r2, [bit_index]
  test bit_of, scalar
  ld [last_bit]
  str r0, [last_bit]
  xor r3, r0, m
  sub r3, 0, r3
  call select_point

  binary f2m_mul, X2, T, U              ; Z = (T + U)^2, X = x Z + T U
  make f2m_add, Z2
  unary f2m_sqr, Z2, Z2
  mov pb, point_x
  make f2m_mul, T
  binary f2m_add, X2, X2, T
  jmp .double

.sort:
  unary copy, T, X1
  unary copy, U, Z1
  ld [last_bit]
  sub r3, 0, m
  call select_point
  unary select, X2, T
  unary select, Z2, U
  ret
