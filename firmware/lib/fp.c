#include "fp.h"

#include "port.h"

const ROM word fp_prime[FP_WORDS] = FP_PRIME;

void fp_random(word* r) {
  enum { top = (FP_BITS - 2) / WORD_BITS, top_bit = (FP_BITS - 2) % WORD_BITS };
  for (mp_len i = 0; i < FP_WORDS; ++i) {
    r[i] = i <= top ? RANDOM_DATA : 0;
  }
  r[top] &= (word)-1 >> (WORD_BITS - 1 - top_bit);  // one bit shorter than p, so below it
  r[0] |= 1;
}
