; ecdsa-sign

.include "numbers.s"
.include "generator.s"

.ram
in_d:     .space words
in_k:     .space words
derive_k: .space 1                      ; not zero: in_k is not given
work:     .space 6 * words

.equ scalar, in_k
.equ point_x, generator
.equ point_y, generator + words

.include "nonce.s"

.alias out_r, U, words
.alias out_s, T, words

.rom
radix_squared: words_of_radix_squared

.code
main:
  call ecdsa_sign
  ret

; s = (e + d r) / k. The inversion's time depends on its operand, so both sides are multiplied by a random number.
ecdsa_sign:
  test is_scalar, in_d
  require bcs, scalar_out_of_range
  ld [derive_k]
  or _, m, m
  beq .multiply
  call derive_nonce
.multiply:
  call ec_mul
  unary copy, out_r, result_x
  call mod_reduce

  call sha1_message
  binary mod_mul, X2, in_d, out_r
  binary mod_mul, T, X2, radix_squared
  binary mod_add, T, T, digest
  make draw_unit, X2
  binary mod_mul, mod_inverse, scalar, X2
  binary mod_mul, scalar, T, X2         ; which also erases k
  call mod_inv
  binary mod_mul, out_s, scalar, mod_inverse

  test is_zero, out_r
  require bne, scalar_out_of_range
  test is_zero, out_s
  require bne, scalar_out_of_range
  ret
