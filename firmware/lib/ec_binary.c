// The `binary` method: a doubling for each bit of the scalar, and an addition for each that is set.

#include "jacobian.h"

status ec_mul(fp* r, word* k) {
  const status verdict = jacobian_accept(r, k);
  if (verdict != status_ok) {
    return verdict;
  }
  jacobian_start(r);
  for (unsigned i = mp_top_bit(k, SCALAR_WORDS); i-- != 0;) {
    jacobian_double(r);
    if (mp_bit(k, i)) {
      jacobian_add(r, 0);
    }
  }
  jacobian_finish(r);
  return status_ok;
}
