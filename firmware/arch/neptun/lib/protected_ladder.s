; The ladder with randomised coordinates, y-recovery and point checks. The program also defines `point_y`.

.include "ladder.s"
.include "on_curve.s"

.equ result_x, X2
.equ result_y, Z2

.code

; Fills [pd] with random words. Changes pa.
draw:
  add pa, pd, words
.next:
  sub pa, pa, 1 | ld [random_data]
  str m, [pa]
  sub _, pa, pd
  bne .next
  ret

; [pd] = a random odd number of 162 bits: a field element, and a scalar, other than zero. Changes pa.
draw_unit:
  call draw
  or _, m, 1 | st [pd]
  ld [pd + top]
  and _, m, 3 | st [pd + top]
  ret

; (result_x, result_y) = kP. Rejects a point outside the generator's subgroup, and a scalar outside 1..n-1.
ec_mul:
  unary copy, X2, point_x
  unary copy, Z2, point_y
  call is_on_curve
  require beq, not_on_curve
  ; The subgroup is the doubles of all points: those whose x has trace 1. In this field, that is bit 0 plus bit 157.
  ld [X2 + 157 / 16]
  shr r0, m, 157 % 16 | ld [X2]
  xor r0, r0, m
  and _, r0, 1
  require bne, not_in_subgroup
  test is_scalar, scalar
  require bcs, scalar_out_of_range

  make draw_unit, Z1
  call ladder
  call recover
  call is_on_curve
  require beq, fault_detected
  ret

; From the ladder's two points to the first one's affine coordinates, with one inversion:
;   x1 = X1 / Z1,  y1 = (x + x1) ((X1 + x Z1) (X2 + x Z2) + (x^2 + y) Z1 Z2) / (x Z1 Z2) + y
; For k = n - 1, Z2 is zero. With 1 in its place x1 is right and y1 is y, where -P has x + y.
recover:
  test is_zero, Z2
  sub _, r0, 1
  sbc r3, r3, r3 | ld [Z2]              ; all ones for k = n - 1
  sub _, m, r3 | st [Z2]
  push r3

  binary f2m_mul, U, Z1, Z2
  binary f2m_mul, T, point_x, Z1
  binary f2m_add, Z1, X1, T
  binary f2m_mul, T, point_x, Z2
  binary f2m_add, X2, X2, T
  unary f2m_mul, Z2, X1                 ; x1 times the denominator
  binary f2m_mul, X1, Z1, X2
  unary f2m_sqr, T, point_x
  binary f2m_add, T, point_y, T
  unary f2m_mul, Z1, U
  binary f2m_add, X1, X1, Z1            ; the long bracket
  binary f2m_mul, Z1, point_x, U        ; the denominator
  call f2m_inv

  binary f2m_mul, result_x, Z2, Z1
  unary f2m_mul, T, X1
  binary f2m_add, U, point_x, result_x
  binary f2m_mul, result_y, T, U
  pop r3
  unary select, result_y, point_x       ; which is zero if it is replaced
  binary f2m_add, result_y, result_y, point_y
  ret
