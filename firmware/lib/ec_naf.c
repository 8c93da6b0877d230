// The `naf` method: double and add over the non-adjacent form, in which one digit in three is 1 or -1.
// Digit i - 1 of that form is bit i of 3k less bit i of k, so it can be read from the top.

#include "jacobian.h"

status ec_mul(fp* r, word* k) {
  static const ROM word order[SCALAR_WORDS] = CURVE_ORDER, half_order[SCALAR_WORDS] = CURVE_HALF_ORDER;
  const status verdict = jacobian_accept(r, k);
  if (verdict != status_ok) {
    return verdict;
  }
  if (!mp_below(k, half_order, SCALAR_WORDS)) {  // else k = n - 2 could end by adding -P to -P
    mp_negate_masked(k, (word)-1, SCALAR_WORDS);
    mp_add_masked(k, order, (word)-1, SCALAR_WORDS);
    jacobian_negate(r);
  }
  scalar triple;
  mp_add(triple, k, k, SCALAR_WORDS);
  mp_add(triple, triple, k, SCALAR_WORDS);

  jacobian_start(r);
  for (unsigned i = mp_top_bit(triple, SCALAR_WORDS); --i != 0;) {
    jacobian_double(r);
    const uint8_t negative = mp_bit(k, i);
    if (mp_bit(triple, i) != negative) {
      jacobian_add(r, negative);
    }
  }
  jacobian_finish(r);
  return status_ok;
}
