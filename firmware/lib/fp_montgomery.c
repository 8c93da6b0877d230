#include "fp_montgomery.h"

static void scale(word* r, const ROM word* constant) {
  fp factor;
  mp_load(factor, constant, FP_WORDS);
  fp_montgomery(r, r, factor);
}

void fp_encode(word* r) {
  static const ROM word radix_squared[FP_WORDS] = FP_RADIX_SQUARED;
  scale(r, radix_squared);
}

void fp_decode(word* r) {
  static const ROM word one[FP_WORDS] = {1};
  scale(r, one);
  const word keep = word_mask(fp_is_residue(r));  // where elements are incompletely reduced, zero may come out as p
  for (mp_len i = 0; i < FP_WORDS; ++i) {
    r[i] &= keep;
  }
}
