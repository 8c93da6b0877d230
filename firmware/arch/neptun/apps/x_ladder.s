; point-mul by the bare ladder: x alone, with no randomisation and no point check

.include "numbers.s"

.ram
in_k: .space words
in_x: .space words
work: .space 6 * words

.equ scalar, in_k
.equ point_x, in_x

.include "ladder.s"

.alias out_x, X2, words

.code
main:
  require_element in_x, not_on_curve
  test is_scalar, in_k
  require bcs, scalar_out_of_range
  call ec_mul
  test is_zero, Z1                      ; only a point of order 2 leads to infinity
  require bne, not_in_subgroup
  ret

ec_mul:
  set Z1, 1
  call ladder
  call f2m_inv
  binary f2m_mul, out_x, X1, Z1
  ret
