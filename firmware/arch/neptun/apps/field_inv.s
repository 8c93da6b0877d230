; field-inv

.include "numbers.s"

.ram
work: .space 3 * words

.include "f2m_inv.s"

.alias in_a, inverse, words
.alias out_r, inverse, words

.code
main:
  require_element in_a, operand_not_reduced
  call f2m_inv
  ret
