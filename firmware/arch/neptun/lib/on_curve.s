.include "curve.s"

.rom
curve_b: words_of_b

.code

; Sets Z if (X2, Z2) is an affine point of the curve: y^2 + x y = x^3 + x^2 + b. Uses X1, Z1 and T.
is_on_curve:
  test_length X2
  bne .done
  test_length Z2
  bne .done
  binary f2m_add, T, X2, Z2
  unary f2m_mul, X1, T
  unary f2m_sqr, T, X2
  binary f2m_mul, Z1, X2, T
  unary f2m_add, T, Z1
  unary f2m_add, T, X1
  unary f2m_add, T, curve_b
  test is_zero, T
.done:
  ret
