// The `binary` method: a doubling for each bit of the scalar, and an addition for each that is set.

#include "mixed.h"

status ec_mul(fp* r, word* k) {
  const status verdict = mixed_accept(r, k);
  if (verdict != status_ok) {
    return verdict;
  }
  mixed_start(r);
  for (unsigned i = mp_top_bit(k, SCALAR_WORDS); i-- != 0;) {
    mixed_double(r);
    if (mp_bit(k, i)) {
      mixed_add(r, 0);
    }
  }
  return mixed_finish(r);
}
