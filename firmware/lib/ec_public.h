#pragma once

/// Operations on public points of a short Weierstrass curve. Their time depends on their operands.
///
/// As in ec.h, a point is (r[ec_x], r[ec_y]), affine and in plain residues.

#include "ec.h"

/// The elements that `r` has for ec_accept() and ec_mul_add().
#define EC_PUBLIC_REGISTERS 17

void ec_load_generator(fp* r);

/// Checks that the coordinates are below p, and that the point is on the curve and has order n.
/// Leaves it in the form that ec_mul_add() takes.
status ec_accept(fp* r);

/// Replaces an accepted point Q by u1 G + u2 Q, for scalars below n. Returns 0 if that is at infinity, else 1.
word ec_mul_add(fp* r, const word* u1, const word* u2);
