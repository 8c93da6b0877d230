#include "jacobian.h"

enum { x = ec_x, y = ec_y, X = jacobian_x, Y = jacobian_y, Z = jacobian_z, A, B, C };

#define FORMULA(name) static const ROM formula_step name[]
#include "jacobian_formulas.h"

word mixed_accept_point(fp* r) { return ec_is_on_curve(r, curve_equation, A); }

void mixed_start(fp* r) { formula_run(r, from_affine); }

void mixed_double(fp* r) { formula_run(r, twice); }

void mixed_add(fp* r, uint8_t negative) {
  formula_run(r, scale_addend);
  if (negative) {
    formula_run(r, minus_b);
  }
  formula_run(r, chord);
}

void mixed_negate(fp* r) { formula_run(r, minus_y); }

status mixed_finish(fp* r) {
  fp_add(r[Z], r[Z], r[Z]);
  fp_inv(r + Z);
  formula_run(r, to_affine);
  fp_decode(r[x]);
  fp_decode(r[y]);
  return status_ok;
}
