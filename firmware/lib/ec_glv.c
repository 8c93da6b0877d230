// The `glv` method of Gallant, Lambert and Vanstone, for y^2 = x^3 + b, on which Q = (beta x, y) is lambda P.
//
// It splits k into k1 + k2 lambda of half the length, and doubles once for both, over their joint sparse form. That
// adds P, Q, P + Q = (beta^2 x, -y) or P - Q. The last has a Z, but needs no inversion: the others are brought to the
// same Z, and all four are then affine points of an isomorphic curve, which the formulas cannot tell from this one.
//
// (k1, k2) lies within half a cell of the lattice of pairs that give infinity, and so do its leading parts. So no
// addition meets equal or opposite points.

#include "jacobian.h"

_Static_assert(CURVE_A_IS_ZERO, "the endomorphism is that of a curve with a = 0");

#define HALF_WORDS (GLV_BYTES * 8 / WORD_BITS)

/// In two's complement.
typedef word half[HALF_WORDS];

enum { x = ec_x, y = ec_y, A = jacobian_x, B = jacobian_y, Z = jacobian_z };

// The four addends. As in jacobian.h, each y is doubled.
enum { x_p = jacobian_registers, x_q, x_sum, x_difference, y_p, y_sum, y_difference, shared_z };

// clang-format off

static const ROM formula_step addends[] = {
    LOAD(A, CONSTANT_BETA), MUL(B, x, A), SUB(shared_z, x, B),
    SQR(B, shared_z), MUL(x_p, x, B), MUL(B, B, shared_z), MUL(y_p, y, B),
    MUL(x_q, x_p, A), MUL(x_sum, x_q, A), SUB(A, A, A), SUB(y_sum, A, y_p),
    SQR(A, y), ADD(x_difference, A, x_sum),
    SUB(A, x_p, x_difference), MUL(A, A, y), ADD(A, A, A), SUB(y_difference, A, y_p), END};

static const ROM formula_step original_curve[] = {MUL(Z, Z, shared_z), END};

// clang-format on

/// sum += a b, modulo the first `len` words: one or two halves.
static void add_product(word* sum, mp_len len, const word* a, const ROM word* b) {
  for (mp_len i = 0; i < HALF_WORDS; ++i, ++sum, --len) {
    const word factor = b[i];
    const mp_len count = len < HALF_WORDS ? len : HALF_WORDS;
    word carry = 0;
    for (mp_len j = 0; j < count; ++j) {
      const dword total = word_mul(factor, a[j]) + sum[j] + carry;
      sum[j] = (word)total;
      carry = total >> WORD_BITS;
    }
    if (count < len) {
      sum[count] = carry;  // so a sum of two halves must start with its upper one zero
    }
  }
}

/// (k, 0) less the nearest point of the lattice, by Babai's rounding.
static void split(half parts[2], const word* k) {
  static const ROM word reciprocals[2 * HALF_WORDS] = GLV_RECIPROCALS, minus_basis[4 * HALF_WORDS] = GLV_MINUS_BASIS;
  mp_copy(parts[0], k, HALF_WORDS);
  mp_clear(parts[1], HALF_WORDS);
  for (uint_fast8_t vector = 0; vector < 2; ++vector) {
    word quotient[2 * HALF_WORDS];  // in fixed point, from one half
    mp_clear(quotient, 2 * HALF_WORDS);
    quotient[HALF_WORDS - 1] = (word)1 << (WORD_BITS - 1);
    add_product(quotient, 2 * HALF_WORDS, k + SCALAR_WORDS - HALF_WORDS, reciprocals + vector * HALF_WORDS);
    for (uint_fast8_t part = 0; part < 2; ++part) {
      add_product(parts[part], HALF_WORDS, quotient + HALF_WORDS, minus_basis + (2 * vector + part) * HALF_WORDS);
    }
  }
}

/// The next digit of Solinas's joint sparse form, from what is left of its own number and of the other, modulo 8.
static int8_t sparse_digit(uint8_t own, uint8_t other) {
  if (own % 2 == 0) {
    return 0;
  }
  const int8_t digit = 2 - own % 4;
  return (own % 8 == 3 || own % 8 == 5) && other % 4 == 2 ? -digit : digit;
}

/// Writes each pair of digits as 3 d1 + d2, least significant first.
static void recode(int8_t* pairs, half parts[2]) {
  uint8_t left_1 = parts[0][0] % 8, left_2 = parts[1][0] % 8;
  for (unsigned i = 3; i < GLV_DIGITS + 3; ++i) {
    const int8_t digit_1 = sparse_digit(left_1, left_2), digit_2 = sparse_digit(left_2, left_1);
    *pairs++ = 3 * digit_1 + digit_2;
    left_1 = (uint8_t)(left_1 - digit_1) / 2 + 4 * mp_bit(parts[0], i);
    left_2 = (uint8_t)(left_2 - digit_2) / 2 + 4 * mp_bit(parts[1], i);
  }
}

/// Makes d1 P + d2 Q the addend, or its negative: then it returns 1.
static uint8_t choose_addend(fp* r, int8_t pair) {
  static const ROM uint8_t xs[] = {x_q, x_difference, x_p, x_sum}, ys[] = {y_p, y_difference, y_p, y_sum};
  const uint8_t index = (pair < 0 ? -pair : pair) - 1;
  mp_copy(r[x], r[xs[index]], FP_WORDS);
  mp_copy(r[y], r[ys[index]], FP_WORDS);
  return pair < 0;
}

status ec_mul(fp* r, word* k) {
  const status verdict = mixed_accept(r, k);
  if (verdict != status_ok) {
    return verdict;
  }
  half parts[2];
  int8_t pairs[GLV_DIGITS];
  split(parts, k);
  recode(pairs, parts);
  formula_run(r, addends);

  const int8_t* pair = pairs + GLV_DIGITS;
  while (*--pair == 0) {
  }
  if (choose_addend(r, *pair)) {
    mixed_negate(r);
  }
  mixed_start(r);
  while (pair != pairs) {
    mixed_double(r);
    if (*--pair != 0) {
      mixed_add(r, choose_addend(r, *pair));
    }
  }
  formula_run(r, original_curve);
  return mixed_finish(r);
}
