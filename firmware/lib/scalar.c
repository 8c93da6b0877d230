// Division is by the divsteps of Bernstein and Yang ("Fast constant-time gcd computation and modular inversion"), in
// the variant that starts at delta = 1/2: an order of magnitude quicker than a power, without a kernel for n.
// Its one long operation, combine(), is also a step of Montgomery multiplication. Numbers in between are signed.

#include "scalar.h"

#include <stddef.h>

enum { top = SCALAR_WORDS - 1, digit_bits = WORD_BITS - 2 };

#define DIGIT_MASK ((word) - 1 >> 2)

static inline word sign_mask(word a) { return word_mask(a >> (WORD_BITS - 1)); }

static inline word negate_masked(word a, word mask) { return (word)((a ^ mask) - mask); }

static void add_order_if_negative(word* r) { mp_add_masked(r, ec_order, sign_mask(r[top]), SCALAR_WORDS); }

/// sum = u x + v y, for signed factors and unsigned numbers; returns the word above it.
/// A negative factor's product is its magnitude times the number's complement, plus the magnitude.
static word sum_of_products(word* sum, const word* x, word u, const word* y, word v) {
  const word u_sign = sign_mask(u), v_sign = sign_mask(v);
  const mp_term terms[2] = {{x, u_sign, negate_masked(u, u_sign)}, {y, v_sign, negate_masked(v, v_sign)}};
  const word magnitudes = (terms[0].factor & u_sign) + (terms[1].factor & v_sign);
  return mp_sum_of_terms(sum, terms, magnitudes, SCALAR_WORDS) - magnitudes;
}

/// r = (u x + v y) / 2^digit_bits, all signed, with |u| + |v| <= 2^digit_bits. r may be x or y.
///
/// The division is exact if `n` is null. Otherwise that is the order, of which a multiple is added to make it so;
/// x and y are then above -2n and below n, and so is r.
static void combine(word* r, const word* x, word u, const word* y, word v, const word* n) {
  const word of_negatives = (u & sign_mask(x[top])) + (v & sign_mask(y[top]));
  word above = sum_of_products(r, x, u, y, v) - of_negatives;
  if (n) {
    const word m = of_negatives - (((word)word_mul(r[0], CURVE_ORDER_INVERSE) + of_negatives) & DIGIT_MASK);
    above += sum_of_products(r, r, 1, n, m);
  }
  word* next = r + SCALAR_WORDS;
  do {
    const word here = *--next;
    *next = (word)(above << 2) | (word)(here >> digit_bits);
    above = here;
  } while (next != r);
}

void scalar_set(word* r, word value) {
  mp_clear(r, SCALAR_WORDS);
  r[0] = value;
}

word scalar_is_in_range(const word* a) { return mp_below(a, ec_order, SCALAR_WORDS) & ~mp_is_zero(a, SCALAR_WORDS); }

void scalar_reduce_once(word* r) {
  static const ROM word minus_order[SCALAR_WORDS] = CURVE_MINUS_ORDER;
  mp_add_masked(r, minus_order, (word)-1, SCALAR_WORDS);
  add_order_if_negative(r);
}

void scalar_add(word* r, const word* a) {
  mp_add(r, r, a, SCALAR_WORDS);
  scalar_reduce_once(r);
}

/// r = a b / 2^(digit_bits times the digits of a scalar). r is neither operand.
/// It is above -2n and below n, as b may be.
static void montgomery_product(word* r, const word* a, const word* b) {
  scalar n;
  mp_load(n, ec_order, SCALAR_WORDS);
  scalar_set(r, 0);
  word bits = 0;
  uint_fast8_t count = 0;
  // Each word gives a digit and two bits more, which gather in `bits` until they are a digit themselves.
  for (const word* end = a + SCALAR_WORDS; a != end || count != 0;) {
    word digit = bits;
    if (a != end && count != digit_bits) {
      digit = (bits | *a << count) & DIGIT_MASK;
      bits = *a++ >> (digit_bits - count);
      count += 2;
    } else {
      bits = count = 0;
    }
    combine(r, r, 1, b, digit, n);
  }
}

void scalar_mul(word* r, const word* a, const word* b) {
  static const ROM word radix_squared[SCALAR_WORDS] = SCALAR_RADIX_SQUARED;
  scalar product, factor;
  montgomery_product(product, a, b);
  mp_load(factor, radix_squared, SCALAR_WORDS);
  montgomery_product(r, factor, product);
  add_order_if_negative(r);
  add_order_if_negative(r);
}

/// What so many divsteps do to (f, g), times 2^digit_bits: f becomes u f + v g, and g becomes q f + r g.
typedef struct {
  word u, v, q, r;
} transition;

/// `digit_bits` divsteps, which the lowest words of f and g decide. `zeta` is -1/2 - delta; returns its new value.
static int take_steps(transition* t, int zeta, word f, word g) {
  word u = 1, v = 0, q = 0, r = 1;
  for (uint_fast8_t i = 0; i < digit_bits; ++i) {
    const word delta_is_positive = word_mask((unsigned)zeta >> (8 * sizeof zeta - 1));
    const word g_is_odd = word_mask(g & 1);
    const word swap = delta_is_positive & g_is_odd;
    g += negate_masked(f, delta_is_positive) & g_is_odd;
    q += negate_masked(u, delta_is_positive) & g_is_odd;
    r += negate_masked(v, delta_is_positive) & g_is_odd;
    zeta = (zeta ^ -(int)(swap & 1)) - 1;
    f += g & swap;
    u = (word)(u + (q & swap)) << 1;
    v = (word)(v + (r & swap)) << 1;
    g >>= 1;
  }
  *t = (transition){u, v, q, r};
  return zeta;
}

static void apply(const transition* t, word* x, word* y, const word* n) {
  scalar new_x;
  combine(new_x, x, t->u, y, t->v, n);
  combine(y, x, t->q, y, t->r, n);
  mp_copy(x, new_x, SCALAR_WORDS);
}

void scalar_divide(word* r, word* divisor) {
  // With x the quotient, d = f x and e = g x throughout. In the end g is 0, and f is 1 or -1.
  scalar n, f, d;
  word *const g = divisor, *const e = r;
  mp_load(n, ec_order, SCALAR_WORDS);
  mp_copy(f, n, SCALAR_WORDS);
  scalar_set(d, 0);
  int zeta = -1;
  for (int steps = SCALAR_DIVSTEPS; steps > 0; steps -= digit_bits) {
    transition t;
    zeta = take_steps(&t, zeta, f[0], g[0]);
    apply(&t, f, g, NULL);
    apply(&t, d, e, n);
  }
  add_order_if_negative(d);
  mp_negate_masked(d, sign_mask(f[top]), SCALAR_WORDS);
  add_order_if_negative(d);
  mp_copy(r, d, SCALAR_WORDS);
}
