; ecdsa-verify

.include "numbers.s"
.include "generator.s"

.ram
in_x:      .space words
in_y:      .space words
in_r:      .space words
in_s:      .space words
u1:        .space words
out_valid: .space 1
work:      .space 6 * words

.equ key, in_x
.equ u2, in_s

.include "mod_n.s"
.include "sha1.s"
.include "shamir.s"

.code
main:
  call ecdsa_verify
  ret

ecdsa_verify:
  str 0, [out_valid]
  test is_scalar, in_r
  bcc .done
  test is_scalar, in_s
  bcc .done
  unary copy, X2, in_x
  unary copy, Z2, in_y
  call is_on_curve
  bne .done

  call sha1_message
  unary copy, U, digest
  unary copy, mod_inverse, in_s
  call mod_inv
  binary mod_mul, u1, U, mod_inverse
  binary mod_mul, u2, in_r, mod_inverse

  call ec_shamir
  call ec_affine_x
  beq .done
  make mod_reduce, T1
  binary int_sub, T1, T1, in_r
  bne .done
  str 1, [out_valid]
.done:
  ret
