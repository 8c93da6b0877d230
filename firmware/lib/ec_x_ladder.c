// The `x-ladder` method: Montgomery's ladder on B y^2 = x^3 + A x^2 + x, which neither reads y nor gives one.
//
// An x of the twist is refused, at little cost: one exponentiation both inverts Z and tells whether (x^3 + A x^2 + x) B
// is a square. For all inputs that it accepts, it runs the same instructions on the same addresses.

#include "ec.h"

// The points are (X2 : Z2) and (X3 : Z3). The exponentiation works in the registers from Z3 on.
enum { x = ec_x, a24 = ec_y, X2, Z2, X3, Z3, A, B, registers };

_Static_assert(Z3 + FP_CHARACTER_REGISTERS <= registers, "the exponentiation works in the ladder's registers");

// clang-format off

// From infinity and P. (A + 2) / 4 stays in a register.
static const ROM formula_step start[] = {
    LOAD(a24, CONSTANT_A24), LOAD(X2, CONSTANT_ONE), SUB(Z2, X2, X2), COPY(X3, x), COPY(Z3, X2), END};

// The second point becomes the sum, and the first its own double: 6 multiplications and 4 squarings.
static const ROM formula_step step[] = {
    ADD(A, X2, Z2), SUB(B, X2, Z2), ADD(X2, X3, Z3), SUB(Z2, X3, Z3), MUL(X2, X2, B), MUL(Z2, Z2, A),
    ADD(X3, Z2, X2), SQR(X3, X3), SUB(Z3, Z2, X2), SQR(Z3, Z3), MUL(Z3, Z3, x),
    SQR(A, A), SQR(B, B), MUL(X2, A, B), SUB(A, A, B), MUL(Z2, A, a24), ADD(Z2, Z2, B), MUL(Z2, Z2, A), END};

// With v = B x ((x - 1)^2 + 4 a24 x): x = v Z2, and v Z2^2 in X3 and Z3.
static const ROM formula_step curve_value[] = {
    LOAD(A, CONSTANT_ONE), SUB(A, x, A), SQR(A, A), MUL(B, a24, x), ADD(B, B, B), ADD(B, B, B), ADD(A, A, B),
    LOAD(B, CONSTANT_B), MUL(A, A, B), MUL(x, x, A), MUL(x, x, Z2), MUL(X3, x, Z2), COPY(Z3, X3), END};

static const ROM formula_step power[] = {FP_CHARACTER_CHAIN, END};

// With w = (v Z2^2)^((p - 3) / 2) in Z3. If X3 = w v Z2^2 - 1 is zero, then v is a square, and w v Z2 is 1 / Z2.
static const ROM formula_step to_affine[] = {
    MUL(x, x, Z3), MUL(x, x, X2), MUL(X3, X3, Z3), LOAD(A, CONSTANT_ONE), SUB(X3, X3, A), END};

// clang-format on

status ec_mul(fp* r, word* k) {
  const status verdict = fp_is_residue(r[x]) ? ec_check_scalar(k) : status_not_on_curve;
  if (verdict != status_ok) {
    return verdict;
  }
  fp_encode(r[x]);
  formula_run(r, start);
  word before = 0;
  for (unsigned i = CURVE_ORDER_BITS; i-- != 0;) {
    const word bit = mp_bit(k, i);
    mp_swap_masked(r[X2], r[X3], word_mask(bit ^ before), 2 * FP_WORDS);
    formula_run(r, step);
    before = bit;
  }
  mp_swap_masked(r[X2], r[X3], word_mask(before), 2 * FP_WORDS);

  formula_run(r, curve_value);
  formula_run(r + Z3, power);
  formula_run(r, to_affine);
  fp_decode(r[x]);
  fp_decode(r[X3]);
  if (mp_is_zero(r[X3], FP_WORDS)) {
    return status_ok;
  }
  fp_decode(r[Z3]);
  return mp_is_zero(r[Z3], FP_WORDS) ? status_not_in_subgroup : status_not_on_curve;
}
