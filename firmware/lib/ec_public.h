#pragma once

/// Operations on public points of a short Weierstrass curve. Their time depends on their operands.
///
/// As in ec.h, a point is (r[ec_x], r[ec_y]), affine and in plain residues.

#include "ec.h"

/// The elements that `r` has for ec_validate() and ec_mul_add().
#define EC_PUBLIC_REGISTERS 15

void ec_load_generator(fp* r);

/// Whether the coordinates are below p, and the point is on the curve and has order n. Keeps the point.
status ec_validate(fp* r);

/// Replaces a valid point Q by u1 G + u2 Q, for scalars below n. Returns 0 if that is the point at infinity, else 1.
word ec_mul_add(fp* r, const word* u1, const word* u2);
