; field-mul if MULTIPLY is set; else field-add, which is also field-sub

.include "numbers.s"
.if MULTIPLY
  .include "f2m_mul.s"
  .equ operation, f2m_mul
.else
  .include "f2m_add.s"
  .equ operation, f2m_add
.endif

.ram
in_a:  .space words
in_b:  .space words
out_r: .space words

.code
main:
  require_element in_a, operand_not_reduced
  require_element in_b, operand_not_reduced
  binary operation, out_r, in_a, in_b
  ret
