; u1 G + u2 Q by Shamir's trick, in Lopez-Dahab coordinates: x = X / Z, y = Y / Z^2, and Z = 0 at infinity.
; All of it is public, so it branches freely. The program defines u1, u2, `generator` and `key`; an affine point is x,
; then y.

.include "on_curve.s"

.equ Z,  Z1
.equ T1, X2
.equ T2, T
.equ X,  X1
.equ Y,  Z2
.equ T3, U

.ram
sum:       .space 2 * words             ; G + Q
addends:   .space 4                     ; by a bit of each scalar: an affine point's address, or `no_point`
bit_index: .space 1

.equ no_point, 0xFFFF

.code

; Z' = X^2 Z^2, X' = X^4 + b Z^4, Y' = b Z^4 Z' + X' (Z' + Y^2 + b Z^4)
ec_double:
  unary f2m_sqr, T1, Z
  unary f2m_sqr, T2, X
  binary f2m_mul, Z, T2, T1
  make f2m_sqr, X
  unary f2m_sqr, T1, T1
  unary f2m_mul, T2, curve_b
  binary f2m_add, X, X, T2
  unary f2m_sqr, Y, Y
  call f2m_add
  mov pb, Z
  call f2m_add
  binary f2m_mul, T1, X, Y
  binary f2m_mul, Y, T2, Z
  binary f2m_add, Y, Y, T1
  ret

; pa = the address of x or y of the point that is being added.
.macro addend offset
  ld [sp]
  add pa, m, \offset
.endm

; Adds the affine point at r3, whatever the two are.
ec_add:
  sub _, r3, no_point
  beq .return
  push r3
  test is_zero, Z
  bne .finite
  unary copy, X, r3
  addend words
  make copy, Y
  set Z, 1
  jmp .done

.finite:
  binary f2m_mul, T1, r3, Z
  binary f2m_add, T1, T1, X             ; B = x Z + X
  unary f2m_sqr, T2, Z
  addend words
  binary f2m_mul, T3, pa, T2
  binary f2m_add, T3, T3, Y             ; A = y Z^2 + Y
  test is_zero, T1
  beq .same_x
  binary f2m_mul, X, Z, T1              ; C = Z B
  binary f2m_add, T2, X, T2
  unary f2m_sqr, T1, T1
  make f2m_mul, Y                       ; D = B^2 (C + Z^2)
  unary f2m_sqr, Z, X                   ; Z' = C^2
  binary f2m_mul, T1, T3, X             ; E = A C
  make f2m_sqr, X
  binary f2m_add, X, Y, X
  unary f2m_add, X, T1                  ; X' = A^2 + D + E
  addend 0
  binary f2m_mul, T2, pa, Z
  binary f2m_add, T2, T2, X             ; F = X' + x Z'
  binary f2m_add, T1, T1, Z
  binary f2m_mul, Y, T1, T2
  addend words
  binary f2m_add, T1, pa, m
  unary f2m_sqr, T2, Z
  binary f2m_mul, T3, T1, T2
  binary f2m_add, Y, Y, T3              ; Y' = (E + Z') F + (x + y) Z'^2
.done:
  pop _
.return:
  ret

.same_x:
  pop _
  test is_zero, T3
  beq ec_double
  set Z, 0
  ret

; Clears the flag Z, unless the point is infinity. Then Z = 1 / Z, and T1 = x.
ec_affine_x:
  test is_zero, Z
  beq .done
  call f2m_inv
  binary f2m_mul, T1, X, Z
  or _, 1, 1
.done:
  ret

; (X : Y : Z) = u1 G + u2 Q
ec_shamir:
  str no_point, [addends]
  str generator, [addends + 1]
  str key, [addends + 2]
  str no_point, [addends + 3]
  set Z, 0
  mov r3, generator
  call ec_add
  mov r3, key
  call ec_add
  call ec_affine_x
  beq .scan
  str sum, [addends + 3]
  unary copy, sum, T1
  unary f2m_sqr, Z, Z
  binary f2m_mul, sum + words, Y, Z
  set Z, 0

.scan:
  str scalar_bits - 1, [bit_index]
.step:
  call ec_double
  ldr r2, [bit_index]
  test bit_of, u2
  add r1, r0, r0
  test bit_of, u1
  add r1, r1, r0
  add pa, r1, addends
  ldr r3, [pa]
  call ec_add
  ld [bit_index]
  sub _, m, 1 | st [bit_index]
  bcc .step
  ret
