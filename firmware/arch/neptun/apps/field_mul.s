; field-mul

.include "numbers.s"
.include "f2m_mul.s"

.ram
in_a:  .space words
in_b:  .space words
out_r: .space words

.code
main:
  require_element in_a, operand_not_reduced
  require_element in_b, operand_not_reduced
  binary f2m_mul, out_r, in_a, in_b
  ret
