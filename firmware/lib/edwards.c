// Extended twisted Edwards coordinates, by Hisil, Wong, Carter and Dawson.

#include "edwards.h"

_Static_assert(CURVE_A_IS_MINUS_1, "the formulas are those for a = -1");

// The addend (x, y) is held as y + x, y - x and 2dxy.
enum { x = ec_x, y = ec_y, plus = x, minus = y, t, X = edwards_x, Y = edwards_y, Z = edwards_z, E, H, F, G };

// clang-format off

// Prepares the addend, and leaves F = 2 (y^2 - x^2 - 1) - 2d x^2 y^2, which is zero on the curve. The sum is the addend.
static const ROM formula_step accept[] = {
    COPY(X, x), COPY(Y, y), LOAD(Z, CONSTANT_ONE), COPY(E, x), COPY(H, y),
    ADD(plus, Y, X), SUB(minus, Y, X), MUL(G, X, Y), LOAD(t, CONSTANT_2D), MUL(t, t, G),
    MUL(F, plus, minus), SUB(F, F, Z), ADD(F, F, F), MUL(G, G, t), SUB(F, F, G), END};

static const ROM formula_step neutral[] = {SUB(X, X, X), LOAD(Y, CONSTANT_ONE), COPY(Z, Y), END};

#define PRODUCTS MUL(X, E, F), MUL(Y, G, H), MUL(Z, F, G)

// 3 multiplications and 4 squarings
static const ROM formula_step twice[] = {
    ADD(E, X, Y), SQR(E, E), SQR(X, X), SQR(Y, Y), SQR(Z, Z),
    ADD(H, Y, X), SUB(G, Y, X), SUB(E, E, H), ADD(F, Z, Z), SUB(F, F, G), PRODUCTS, END};

// 7 multiplications. The negative of the addend has y + x and y - x exchanged, and the other sign of 2dxy.
#define CHORD(y_plus_x, y_minus_x, difference, total)                              \
  MUL(E, E, H), MUL(E, E, t), ADD(Z, Z, Z), SUB(difference, Z, E), ADD(total, Z, E), \
  SUB(E, Y, X), MUL(E, E, y_minus_x), ADD(Y, Y, X), MUL(Y, Y, y_plus_x), ADD(H, Y, E), SUB(E, Y, E), PRODUCTS
static const ROM formula_step add[] = {CHORD(plus, minus, F, G), END};
static const ROM formula_step subtract[] = {CHORD(minus, plus, G, F), END};

// With 1 / Z in Z
static const ROM formula_step to_affine[] = {MUL(x, X, Z), MUL(y, Y, Z), END};

// clang-format on

word mixed_accept_point(fp* r) { return ec_is_on_curve(r, accept, F); }

void mixed_start(fp* r) { (void)r; }

void edwards_clear(fp* r) { formula_run(r, neutral); }

void mixed_double(fp* r) { formula_run(r, twice); }

void mixed_add(fp* r, uint8_t negative) { formula_run(r, negative ? subtract : add); }

status mixed_finish(fp* r) {
  fp_inv(r + Z);
  formula_run(r, to_affine);
  fp_decode(r[x]);
  fp_decode(r[y]);
  return mp_is_zero(r[x], FP_WORDS) ? status_not_in_subgroup : status_ok;  // the neutral element, or of order 2
}
