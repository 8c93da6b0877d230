// The `c` kernel: Montgomery arithmetic for any odd prime and any word size. Elements are fully reduced.

#include "fp_montgomery.h"

/// r = a - b; returns 1 unless that borrowed.
static word subtract(word* r, const word* a, const word* b) {
  word carry = 1;
  for (mp_len i = 0; i < FP_WORDS; ++i) {
    const dword sum = (dword)a[i] + (word)~b[i] + carry;
    r[i] = (word)sum;
    carry = sum >> WORD_BITS;
  }
  return carry;
}

/// r = a mod p, for a value below 2p whose bit above the last word is `top`.
static void reduce_once(word* r, const word* a, word top) {
  const word mask = word_mask(top | (fp_is_residue(a) ^ 1));
  word carry = 1;
  for (mp_len i = 0; i < FP_WORDS; ++i) {
    const dword sum = (dword)a[i] + (word) ~(fp_prime[i] & mask) + carry;
    r[i] = (word)sum;
    carry = sum >> WORD_BITS;
  }
}

/// By operand scanning with the reduction interleaved.
void fp_montgomery(word* r, const word* a, const word* b) {
  fp t;
  word top = 0;
  for (mp_len j = 0; j < FP_WORDS; ++j) {
    t[j] = 0;
  }
  for (mp_len i = 0; i < FP_WORDS; ++i) {
    const word digit = a[i];
    dword product = word_mul(digit, b[0]) + t[0];
    const word quotient = (word)word_mul((word)product, FP_MINUS_INVERSE);
    dword reduced = word_mul(quotient, fp_prime[0]) + (word)product;
    for (mp_len j = 1; j < FP_WORDS; ++j) {
      product = word_mul(digit, b[j]) + t[j] + (product >> WORD_BITS);
      reduced = word_mul(quotient, fp_prime[j]) + (word)product + (reduced >> WORD_BITS);
      t[j - 1] = (word)reduced;
    }
    const dword last = (product >> WORD_BITS) + (reduced >> WORD_BITS) + top;
    t[FP_WORDS - 1] = (word)last;
    top = last >> WORD_BITS;
  }
  reduce_once(r, t, top);
}

void fp_add(word* r, const word* a, const word* b) { reduce_once(r, r, mp_add(r, a, b, FP_WORDS)); }

void fp_sub(word* r, const word* a, const word* b) {
  mp_add_masked(r, fp_prime, word_mask(subtract(r, a, b) ^ 1), FP_WORDS);
}

void fp_mul(word* r, const word* a, const word* b) { fp_montgomery(r, a, b); }

void fp_sqr(word* r, const word* a) { fp_montgomery(r, a, a); }
