// Shamir's trick in Jacobian coordinates, (X / Z^2, Y / Z^3), where Z = 0 is the point at infinity.

#include "ec_public.h"

#include "formula.h"

// Q, G and S = G + Q are the table; (px, py) is the entry that is being added to (X : Y : Z).
enum { Qx = ec_x, Qy = ec_y, Gx, Gy, Sx, Sy, X, Y, Z, px, py, A, B, C, D, registers };

_Static_assert(registers == EC_PUBLIC_REGISTERS && Z + FP_INV_REGISTERS <= registers, "the registers suffice");

// clang-format off

#if CURVE_A_IS_MINUS_3
#define SLOPE SQR(A, Z), SUB(B, X, A), ADD(A, X, A), MUL(A, A, B), ADD(B, A, A), ADD(A, A, B)
#define MINUS_A(r) LOAD(D, CONSTANT_ONE), ADD(r, D, D), ADD(r, r, D)
#else
#define SLOPE SQR_TIMES(A, Z, 2), MINUS_A(B), MUL(A, A, B), SQR(B, X), SUB(A, B, A), ADD(B, B, B), ADD(A, A, B)
#define MINUS_A(r) LOAD(r, CONSTANT_MINUS_A)
#endif

// A = 4 (x^3 + ax + b - y^2)
static const ROM formula_step curve_equation[] = {
    SQR(A, Qx), MINUS_A(B), SUB(A, A, B), MUL(A, A, Qx), SQR(B, Qy), SUB(A, A, B),
    ADD(A, A, A), ADD(A, A, A), LOAD(B, CONSTANT_4B), ADD(A, A, B), END};

static const ROM formula_step infinity[] = {LOAD(X, CONSTANT_ONE), COPY(Y, X), SUB(Z, X, X), END};

static const ROM formula_step from_affine[] = {COPY(X, px), COPY(Y, py), LOAD(Z, CONSTANT_ONE), END};

static const ROM formula_step doubling[] = {
    SLOPE,                                                  // A = 3 X^2 + a Z^4
    ADD(B, Y, Y), MUL(Z, Z, B), MUL(B, B, Y),
    SQR(C, B), ADD(C, C, C), ADD(B, B, B), MUL(B, B, X),    // C = 8 Y^4 and B = 4 X Y^2
    SQR(X, A), SUB(X, X, B), SUB(X, X, B),
    SUB(B, B, X), MUL(B, B, A), SUB(Y, B, C), END};

// A and B are what the two points differ by, in x and in y.
static const ROM formula_step differences[] = {
    SQR(A, Z), MUL(B, A, Z), MUL(A, A, px), MUL(B, B, py), SUB(A, A, X), SUB(B, B, Y), END};

// After `differences`. Opposite points have A = 0, and so get Z = 0.
static const ROM formula_step chord[] = {
    MUL(Z, Z, A), SQR(C, A), MUL(A, A, C), MUL(C, C, X),
    SQR(X, B), SUB(X, X, A), SUB(X, X, C), SUB(X, X, C),
    SUB(C, C, X), MUL(C, C, B), MUL(A, A, Y), SUB(Y, C, A), END};

// After Z's inversion.
static const ROM formula_step to_affine[] = {SQR(A, Z), MUL(Sx, X, A), MUL(A, A, Z), MUL(Sy, Y, A), END};

// clang-format on

static word is_zero(fp* r, uint_fast8_t index) {
  mp_copy(r[D], r[index], FP_WORDS);
  fp_decode(r[D]);
  return mp_is_zero(r[D], FP_WORDS);
}

/// Adds the table's point whose x is in register `entry`.
static void add(fp* r, uint_fast8_t entry) {
  mp_copy(r[px], r[entry], 2 * FP_WORDS);
  if (is_zero(r, Z)) {
    formula_run(r, from_affine);
    return;
  }
  formula_run(r, differences);
  formula_run(r, is_zero(r, A) && is_zero(r, B) ? doubling : chord);
}

/// Makes (X : Y : Z) the table's S. Returns 0, and does not, for the point at infinity.
static word normalise(fp* r) {
  if (is_zero(r, Z)) {
    return 0;
  }
  fp_inv(r + Z);
  formula_run(r, to_affine);
  return 1;
}

static void encode_point(fp* r) {
  fp_encode(r[ec_x]);
  fp_encode(r[ec_y]);
}

static void decode_point(fp* r) {
  fp_decode(r[ec_x]);
  fp_decode(r[ec_y]);
}

static word has_order_n(fp* r) {
  static const ROM word order[SCALAR_WORDS] = CURVE_ORDER;
  scalar n;
  mp_load(n, order, SCALAR_WORDS);
  formula_run(r, infinity);
  for (unsigned i = CURVE_ORDER_BITS; i-- != 0;) {
    formula_run(r, doubling);
    if (mp_bit(n, i)) {
      add(r, Qx);
    }
  }
  return is_zero(r, Z);
}

void ec_load_generator(fp* r) {
  static const ROM word generator[2 * FP_WORDS] = CURVE_GENERATOR;
  mp_load(r[ec_x], generator, 2 * FP_WORDS);
}

status ec_validate(fp* r) {
  if (!fp_is_residue(r[Qx]) || !fp_is_residue(r[Qy])) {
    return status_not_on_curve;
  }
  status outcome = status_ok;
  encode_point(r);
  formula_run(r, curve_equation);
  if (!is_zero(r, A)) {
    outcome = status_not_on_curve;
  } else if (CURVE_HAS_COFACTOR && !has_order_n(r)) {
    outcome = status_not_in_subgroup;
  }
  decode_point(r);
  return outcome;
}

word ec_mul_add(fp* r, const word* u1, const word* u2) {
  ec_load_generator(r + Gx);
  encode_point(r + Gx);
  encode_point(r + Qx);
  formula_run(r, infinity);
  add(r, Gx);
  add(r, Qx);
  const word sum_is_finite = normalise(r);

  formula_run(r, infinity);
  for (unsigned i = CURVE_ORDER_BITS; i-- != 0;) {
    formula_run(r, doubling);
    const word of_g = mp_bit(u1, i), of_q = mp_bit(u2, i);
    if (of_g != of_q) {
      add(r, of_g ? Gx : Qx);
    } else if (of_g && sum_is_finite) {
      add(r, Sx);
    }
  }
  if (!normalise(r)) {
    return 0;
  }
  mp_copy(r[Qx], r[Sx], 2 * FP_WORDS);
  decode_point(r);
  return 1;
}
