#pragma once

/// The step that the inversions by Euclid's binary algorithm share. A pair is two adjacent registers: an odd number of
/// `len` words, and its cofactor, which is an element.

#include "fp.h"

/// Subtracts the pair with the smaller number from the other, which becomes `*pair`.
/// Returns 0, and does nothing, if the numbers are equal.
static inline uint_fast8_t euclid_subtract(fp** pair, fp** other, mp_len len) {
  const int_fast8_t order = mp_compare((*pair)[0], (*other)[0], len);
  if (order == 0) {
    return 0;
  }
  if (order < 0) {
    fp* const larger = *other;
    *other = *pair;
    *pair = larger;
  }
  mp_subtract((*pair)[0], (*pair)[0], (*other)[0], len);
  fp_sub((*pair)[1], (*pair)[1], (*other)[1]);
  return 1;
}
