#include "jacobian.h"

#include "formula.h"

enum { x = ec_x, y = ec_y, X = jacobian_x, Y = jacobian_y, Z = jacobian_z, A, B, C };

#define FORMULA(name) static const ROM formula_step name[]
#include "jacobian_formulas.h"

word jacobian_accept_point(fp* r) {
  if (!fp_is_residue(r[x]) || !fp_is_residue(r[y])) {
    return 0;
  }
  fp_encode(r[x]);
  fp_encode(r[y]);
  formula_run(r, curve_equation);
  fp_decode(r[A]);
  return mp_is_zero(r[A], FP_WORDS);
}

status jacobian_accept(fp* r, const word* k) {
  static const ROM word order[SCALAR_WORDS] = CURVE_ORDER;
  if (!jacobian_accept_point(r)) {
    return status_not_on_curve;
  }
  return mp_is_zero(k, SCALAR_WORDS) || !mp_below(k, order, SCALAR_WORDS) ? status_scalar_out_of_range : status_ok;
}

void jacobian_start(fp* r) { formula_run(r, from_affine); }

void jacobian_double(fp* r) { formula_run(r, twice); }

void jacobian_add(fp* r, uint8_t negative) {
  formula_run(r, scale_addend);
  if (negative) {
    formula_run(r, minus_b);
  }
  formula_run(r, chord);
}

void jacobian_negate(fp* r) { formula_run(r, minus_y); }

void jacobian_finish(fp* r) {
  fp_add(r[Z], r[Z], r[Z]);
  fp_inv(r + Z);
  formula_run(r, to_affine);
  fp_decode(r[x]);
  fp_decode(r[y]);
}
