// fp_inv() by Kaliski's Montgomery inverse. Where Euclid's binary algorithm would halve a cofactor modulo p, it doubles
// the other one, and in the end divides by all those twos at once.
// It works in four registers, and its time depends on the operand.

#include "euclid.h"

_Static_assert(FP_MONTGOMERY, "the final division is a Montgomery multiplication");

/// a = a / 2^bits, for 1 to WORD_BITS - 1 bits, where factor = 2^(WORD_BITS - bits).
static void shift_right(word* a, word factor, mp_len len) {
  word above = 0;
  a += len;
  do {
    const dword shifted = word_mul(*--a, factor);
    *a = above | (word)(shifted >> WORD_BITS);
    above = (word)shifted;
  } while (--len);
}

/// Makes `number` odd, and doubles `cofactor` for each halving. Returns their count.
static unsigned remove_twos(word* number, word* cofactor, mp_len len) {
  unsigned twos = 0;
  while (!(number[0] & 1)) {
    word low = number[0], factor = (word)1 << (WORD_BITS - 1);
    for (;; factor >>= 1) {
      fp_add(cofactor, cofactor, cofactor);
      ++twos;
      low >>= 1;
      if ((low & 1) || factor == 2) {
        break;
      }
    }
    shift_right(number, factor, len);
  }
  return twos;
}

void fp_inv(fp* r) {
  static const ROM word dividend[FP_WORDS] = FP_RADIX_SQUARED;
  if (mp_is_zero(r[0], FP_WORDS)) {
    return;
  }
  // Two pairs (a, u) of adjacent registers, for each of which a dividend 2^twos = u divisor (mod p).
  fp *pair = r, *other = r + 2;
  mp_load(pair[1], dividend, FP_WORDS);
  mp_load(other[0], fp_prime, FP_WORDS);
  mp_clear(other[1], FP_WORDS);
  mp_len len = FP_WORDS;
  unsigned twos = 0;
  for (;;) {
    twos += remove_twos(pair[0], other[1], len);
    while ((pair[0][len - 1] | other[0][len - 1]) == 0) {
      --len;
    }
    if (!euclid_subtract(&pair, &other, len)) {
      break;
    }
  }
  if (len > 1) {  // the common divisor is p, not 1: the element was zero, incompletely reduced
    mp_clear(r[0], FP_WORDS);
    return;
  }
  mp_copy(r[0], pair[1], FP_WORDS);
  while (twos != 0) {
    const unsigned now = twos < 8 * FP_BYTES ? twos : 8 * FP_BYTES, exponent = 8 * FP_BYTES - now;
    mp_clear(r[1], FP_WORDS);
    r[1][exponent / WORD_BITS] = (word)1 << exponent % WORD_BITS;
    fp_mul(r[0], r[0], r[1]);
    twos -= now;
  }
}
