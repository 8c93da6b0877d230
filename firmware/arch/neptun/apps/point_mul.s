; point-mul by the protected ladder, and ecdh

.include "numbers.s"

.ram
in_k: .space words
in_x: .space words
in_y: .space words
work: .space 6 * words

.equ scalar, in_k
.equ point_x, in_x
.equ point_y, in_y

.include "protected_ladder.s"

.alias out_x, result_x, words
.alias out_y, result_y, words

.code
main:
  call ec_mul
  ret
