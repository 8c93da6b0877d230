#include "mp.h"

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

void mp_swap_masked(word* a, word* b, word mask, mp_len len) {
  do {
    const word from_a = *a, from_b = *b;
    const word difference = (from_a ^ from_b) & mask;
    *a++ = from_a ^ difference;
    *b++ = from_b ^ difference;
  } while (--len);
}
