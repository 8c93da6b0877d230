// fp_inv() by Chang Shantz's division: Euclid's binary algorithm, with halvings and subtractions only.
// It works in four registers, and its time depends on the operand.

#include "euclid.h"

static void halve(word* r) {
  static const ROM word half[FP_WORDS] = FP_HALF;
  const word is_odd = r[0] & 1;
  mp_halve(r, FP_WORDS);
  if (is_odd) {
    mp_add_masked(r, half, (word)-1, FP_WORDS);
  }
}

void fp_inv(fp* r) {
  static const ROM word dividend[FP_WORDS] = FP_RADIX_SQUARED;  // 1, unless elements are in Montgomery's form
  if (mp_is_zero(r[0], FP_WORDS)) {
    return;
  }
  // Two pairs (a, u) of adjacent registers, for each of which a dividend = u divisor (mod p). Both a shrink to 1.
  fp *pair = r, *other = r + 2;
  mp_load(pair[1], dividend, FP_WORDS);
  mp_load(other[0], fp_prime, FP_WORDS);
  fp_sub(other[1], pair[1], pair[1]);
  for (;;) {
    while (!(pair[0][0] & 1)) {
      mp_halve(pair[0], FP_WORDS);
      halve(pair[1]);
    }
    if (!euclid_subtract(&pair, &other, FP_WORDS)) {
      break;
    }
  }
  mp_copy(r[0], pair[1], FP_WORDS);
}
