// The `naf` method: double and add over the non-adjacent form, in which one digit in three is 1 or -1.
// Digit i - 1 of that form is bit i of 3k less bit i of k, so it can be read from the top.

#include "mixed.h"

status ec_mul(fp* r, word* k) {
  const status verdict = mixed_accept(r, k);
  if (verdict != status_ok) {
    return verdict;
  }
#if !CURVE_IS_EDWARDS
  static const ROM word half_order[SCALAR_WORDS] = CURVE_HALF_ORDER;
  if (!mp_below(k, half_order, SCALAR_WORDS)) {  // else k = n - 2 could end by adding -P to -P
    mp_negate_masked(k, (word)-1, SCALAR_WORDS);
    mp_add_masked(k, ec_order, (word)-1, SCALAR_WORDS);
    mixed_negate(r);
  }
#endif
  scalar triple;
  mp_add(triple, k, k, SCALAR_WORDS);
  mp_add(triple, triple, k, SCALAR_WORDS);

  mixed_start(r);
  for (unsigned i = mp_top_bit(triple, SCALAR_WORDS); --i != 0;) {
    mixed_double(r);
    const uint8_t negative = mp_bit(k, i);
    if (mp_bit(triple, i) != negative) {
      mixed_add(r, negative);
    }
  }
  return mixed_finish(r);
}
