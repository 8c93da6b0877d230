; field-sqr

.include "numbers.s"
.include "f2m_sqr.s"

.ram
in_a: .space words
.alias out_r, in_a, words

.code
main:
  require_element in_a, operand_not_reduced
  unary f2m_sqr, out_r, in_a
  ret
