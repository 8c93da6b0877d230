#pragma once

/// Point multiplication on the curve in the generated curve.h. Each method is one file that defines ec_mul().

#include "formula.h"
#include "status.h"

#define SCALAR_WORDS (SCALAR_BYTES * 8 / WORD_BITS)

/// Least significant word first, with room for three and a half times the order n.
typedef word scalar[SCALAR_WORDS];

/// The registers that hold the point. The method's scratch follows them.
enum { ec_x, ec_y };

/// Replaces the point (r[ec_x], r[ec_y]) by k times that point. Coordinates are affine, and plain residues.
///
/// `r` has as many elements as the method asks for (EC_REGISTERS in an app). `k` is overwritten.
/// Refuses a k outside 1..n-1, and a point that is not on the curve or has a coordinate of p or more. After a
/// refusal `r` holds no result, and must be kept as secret as k. On a curve with a cofactor, the caller sees to it
/// that the point has order n.
status ec_mul(fp* r, word* k);

// What the methods share.

extern const ROM word ec_order[SCALAR_WORDS];

/// Whether k is in 1..n-1.
status ec_check_scalar(const word* k);

/// Encodes the plain point, and returns 1 if it is on the curve: that is, if `equation` leaves zero in `residual`.
word ec_is_on_curve(fp* r, const ROM formula_step* equation, uint8_t residual);
