#include "mp.h"

void mp_clear(word* r, mp_len len) {
  do {
    *r++ = 0;
  } while (--len);
}

void mp_copy(word* r, const word* a, mp_len len) {
  do {
    *r++ = *a++;
  } while (--len);
}

void mp_load(word* r, const ROM word* a, mp_len len) {
  do {
    *r++ = *a++;
  } while (--len);
}

word mp_is_zero(const word* a, mp_len len) {
  word any = 0;
  do {
    any |= *a++;
  } while (--len);
  return (word)(~any & (any - 1)) >> (WORD_BITS - 1);
}

word mp_below(const word* a, const ROM word* bound, mp_len len) {
  word carry = 0;  // of bound + ~a, which overflows exactly if bound > a
  do {
    carry = ((dword)*bound++ + (word) ~*a++ + carry) >> WORD_BITS;
  } while (--len);
  return carry;
}

word mp_add(word* r, const word* a, const word* b, mp_len len) {
  word carry = 0;
  do {
    const dword sum = (dword)*a++ + *b++ + carry;
    *r++ = (word)sum;
    carry = sum >> WORD_BITS;
  } while (--len);
  return carry;
}

#ifndef ARCH_SUM_OF_TERMS
word mp_sum_of_terms(word* r, const mp_term terms[2], word carry, mp_len len) {
  const mp_term *x = terms, *y = terms + 1;
  for (mp_len i = 0; i < len; ++i) {
    const dword sum = word_mul(x->number[i] ^ x->mask, x->factor) + word_mul(y->number[i] ^ y->mask, y->factor) + carry;
    r[i] = (word)sum;
    carry = sum >> WORD_BITS;
  }
  return carry;
}
#endif

void mp_add_masked(word* r, const ROM word* a, word mask, mp_len len) {
  dword sum = 0;
  do {
    sum = (sum >> WORD_BITS) + *r + (word)(*a++ & mask);
    *r++ = (word)sum;
  } while (--len);
}

void mp_negate_masked(word* r, word mask, mp_len len) {
  dword sum = mask & 1;
  do {
    sum += (word)(*r ^ mask);
    *r++ = (word)sum;
    sum >>= WORD_BITS;
  } while (--len);
}

#ifndef ARCH_SWAP_MASKED
void mp_swap_masked(word* a, word* b, word mask, mp_len len) {
  do {
    const word from_a = *a, from_b = *b;
    const word difference = (from_a ^ from_b) & mask;
    *a++ = from_a ^ difference;
    *b++ = from_b ^ difference;
  } while (--len);
}
#endif

word mp_subtract(word* r, const word* a, const word* b, mp_len len) {
  word borrow = 0;
  do {
    const dword difference = (dword)*a++ - *b++ - borrow;
    *r++ = (word)difference;
    borrow = (word)(difference >> WORD_BITS) & 1;
  } while (--len);
  return borrow;
}

void mp_multiply_add(word* r, const word* a, const word* b, mp_len len) {
  for (mp_len i = 0; i < len; ++i, ++r) {
    word carry = 0;
    for (mp_len j = 0; j < len; ++j) {
      const dword sum = word_mul(a[i], b[j]) + r[j] + carry;
      r[j] = (word)sum;
      carry = sum >> WORD_BITS;
    }
    r[len] = carry;
  }
}

void mp_halve(word* r, mp_len len) {
  word above = 0;
  r += len;
  do {
    const word current = *--r;
    *r = (word)(above << (WORD_BITS - 1)) | current >> 1;
    above = current;
  } while (--len);
}

int_fast8_t mp_compare(const word* a, const word* b, mp_len len) {
  while (len-- != 0) {
    if (a[len] != b[len]) {
      return a[len] < b[len] ? -1 : 1;
    }
  }
  return 0;
}

unsigned mp_top_bit(const word* a, mp_len len) {
  unsigned index = len * WORD_BITS;
  while (!mp_bit(a, --index)) {
  }
  return index;
}
