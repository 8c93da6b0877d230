#pragma once

/// Mixed coordinates: a projective sum, to which an affine addend is added. What the methods that double and add are
/// made of. jacobian.c implements this for short Weierstrass curves, and edwards.c for twisted Edwards curves.

#include "ec.h"

/// Makes the plain point (r[ec_x], r[ec_y]) the addend, and on a Weierstrass curve keeps the sum.
/// Returns 1 if it is on the curve, else 0.
word mixed_accept_point(fp* r);

/// Checks the arguments of ec_mul(), and makes its point the addend.
static inline status mixed_accept(fp* r, const word* k) {
  return mixed_accept_point(r) ? ec_check_scalar(k) : status_not_on_curve;
}

/// sum = addend, before any doubling
void mixed_start(fp* r);

/// sum = 2 sum
void mixed_double(fp* r);

/// sum = sum + addend, or sum - addend if `negative`.
/// On a Weierstrass curve the two points must differ in x, and neither be at infinity.
void mixed_add(fp* r, uint8_t negative);

/// addend = -addend. Only Weierstrass curves need and have it.
void mixed_negate(fp* r);

/// Leaves the sum as the result of ec_mul(), and returns its status.
status mixed_finish(fp* r);
