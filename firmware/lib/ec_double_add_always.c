// The `double-add-always` method, for a twisted Edwards curve: every bit of the order's length costs a doubling and an
// addition, and a mask keeps the sum or the double. The formulas are complete, so no scalar is a special case.

#include "edwards.h"

enum { spare = edwards_registers, point_words = 3 * FP_WORDS };

_Static_assert(edwards_z + FP_INV_REGISTERS <= spare + 3, "the inversion works in the method's registers");

status ec_mul(fp* r, word* k) {
  const status verdict = mixed_accept(r, k);
  if (verdict != status_ok) {
    return verdict;
  }
  edwards_clear(r);
  for (unsigned i = CURVE_ORDER_BITS; i-- != 0;) {
    mixed_double(r);
    mp_copy(r[spare], r[edwards_x], point_words);
    mixed_add(r, 0);
    mp_swap_masked(r[spare], r[edwards_x], word_mask(mp_bit(k, i) ^ 1), point_words);
  }
  return mixed_finish(r);
}
