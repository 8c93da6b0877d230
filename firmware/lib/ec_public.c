// Shamir's trick over jacobian.h, whose addition is completed here: Z = 0 is the point at infinity.

#include "ec_public.h"

#include "jacobian.h"

// The table holds Q, G and G + Q as addends, beyond the seven registers that an inversion may take.
enum { scratch = jacobian_z + 1, Q = jacobian_z + 7, G = Q + 2, G_plus_Q = G + 2, registers = G_plus_Q + 2 };

_Static_assert(registers == EC_PUBLIC_REGISTERS && jacobian_z + FP_INV_REGISTERS <= Q, "the registers suffice");

static void copy_point(fp* r, uint_fast8_t to, uint_fast8_t from) { mp_copy(r[to], r[from], 2 * FP_WORDS); }

static word is_zero(fp* r, uint_fast8_t index) {
  mp_copy(r[scratch], r[index], FP_WORDS);
  fp_decode(r[scratch]);
  return mp_is_zero(r[scratch], FP_WORDS);
}

static void start_at_infinity(fp* r) { mp_clear(r[jacobian_x], 3 * FP_WORDS); }

/// Adds the addend, whatever the two points are. Of the same x, the formula makes Z = 0; of the same y too, X = 0.
static void add(fp* r) {
  if (is_zero(r, jacobian_z)) {
    mixed_start(r);
    return;
  }
  mixed_add(r, 0);
  if (is_zero(r, jacobian_z) && is_zero(r, jacobian_x)) {
    mixed_start(r);
    mixed_double(r);
  }
}

/// Leaves the sum as a plain point. Returns 0, and does not, if it is at infinity.
static word finish(fp* r) {
  if (is_zero(r, jacobian_z)) {
    return 0;
  }
  mixed_finish(r);
  return 1;
}

static word has_order_n(fp* r) {
  scalar n;
  mp_load(n, ec_order, SCALAR_WORDS);
  start_at_infinity(r);
  for (unsigned i = CURVE_ORDER_BITS; i-- != 0;) {
    mixed_double(r);
    if (mp_bit(n, i)) {
      add(r);
    }
  }
  return is_zero(r, jacobian_z);
}

void ec_load_generator(fp* r) {
  static const ROM word generator[2 * FP_WORDS] = CURVE_GENERATOR;
  mp_load(r[ec_x], generator, 2 * FP_WORDS);
}

status ec_accept(fp* r) {
  if (!mixed_accept_point(r)) {
    return status_not_on_curve;
  }
  return CURVE_HAS_COFACTOR && !has_order_n(r) ? status_not_in_subgroup : status_ok;
}

word ec_mul_add(fp* r, const word* u1, const word* u2) {
  copy_point(r, Q, ec_x);
  mixed_start(r);
  ec_load_generator(r);
  mixed_accept_point(r);
  copy_point(r, G, ec_x);
  add(r);
  const word sum_is_finite = finish(r) && mixed_accept_point(r);
  copy_point(r, G_plus_Q, ec_x);

  start_at_infinity(r);
  for (unsigned i = CURVE_ORDER_BITS; i-- != 0;) {
    mixed_double(r);
    const word of_g = mp_bit(u1, i), of_q = mp_bit(u2, i);
    if (of_g != of_q || (of_g && sum_is_finite)) {
      copy_point(r, ec_x, of_g == of_q ? G_plus_Q : of_g ? G : Q);
      add(r);
    }
  }
  return finish(r);
}
