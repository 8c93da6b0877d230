#pragma once

/// Mixed coordinates on y^2 = x^3 + ax + b: a Jacobian sum, to which an affine point is added. What the methods that
/// double and add are made of. Their time depends on the scalar.
///
/// Both points hold twice their y, which spares the doubling a halving. So the addend is (r[ec_x], r[ec_y] / 2), and
/// the sum is (X / Z^2, Y / 2Z^3).

#include "ec.h"

/// The inversion works in Z and the three registers after it, which are scratch for every function here.
enum { jacobian_x = ec_y + 1, jacobian_y, jacobian_z, jacobian_registers = jacobian_z + 4 };

/// Makes the plain point (r[ec_x], r[ec_y]) the addend, and keeps the sum. Returns 1 if it is on the curve, else 0.
word jacobian_accept_point(fp* r);

/// Checks the arguments of ec_mul(), and makes its point the addend.
status jacobian_accept(fp* r, const word* k);

/// sum = addend
void jacobian_start(fp* r);

/// sum = 2 sum
void jacobian_double(fp* r);

/// sum = sum + addend, or sum - addend if `negative`. The two points must differ in x, and neither be at infinity.
void jacobian_add(fp* r, uint8_t negative);

/// addend = -addend
void jacobian_negate(fp* r);

/// Leaves the sum as the result of ec_mul().
void jacobian_finish(fp* r);
