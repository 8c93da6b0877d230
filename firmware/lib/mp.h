#pragma once

/// Unsigned integers of `len` words, least significant first; `len` is at least 1.
/// Time and addresses depend on `len` alone.

#include "word.h"

#ifdef MP_LONG  // the build defines it for an image with numbers of 256 words or more
typedef uint_fast16_t mp_len;
#else
typedef uint_fast8_t mp_len;
#endif

void mp_clear(word* r, mp_len len);
void mp_copy(word* r, const word* a, mp_len len);
void mp_load(word* r, const ROM word* a, mp_len len);

/// 1 if a = 0, else 0.
word mp_is_zero(const word* a, mp_len len);

/// 1 if a < bound, else 0.
word mp_below(const word* a, const ROM word* bound, mp_len len);

/// r = a + b; returns the carry.
word mp_add(word* r, const word* a, const word* b, mp_len len);

/// `factor` times the number whose words are those of `number`, each XORed with `mask`.
typedef struct {
  const word* number;
  word mask, factor;
} mp_term;

/// r = terms[0] + terms[1] + carry; returns the word above. The factors' sum must fit a word. r may be either number.
/// An ISA that has this in assembly says so in its arch.h, by ARCH_SUM_OF_TERMS.
word mp_sum_of_terms(word* r, const mp_term terms[2], word carry, mp_len len);

/// r += a & mask. The carry is dropped.
void mp_add_masked(word* r, const ROM word* a, word mask, mp_len len);

/// r = -r in two's complement, if the mask is set.
void mp_negate_masked(word* r, word mask, mp_len len);

/// Exchanges a and b, if the mask is set. An ISA that has this in assembly says so by ARCH_SWAP_MASKED.
void mp_swap_masked(word* a, word* b, word mask, mp_len len);

/// Bit `index` of a. The time may depend on the index.
static inline word mp_bit(const word* a, unsigned index) { return a[index / WORD_BITS] >> index % WORD_BITS & 1; }

/// r = a - b; returns the borrow.
word mp_subtract(word* r, const word* a, const word* b, mp_len len);

/// r[0 : 2 len] = r[0 : len] + ab, which overlaps neither.
void mp_multiply_add(word* r, const word* a, const word* b, mp_len len);

/// r = r / 2, rounded down.
void mp_halve(word* r, mp_len len);

// The time of these two depends on the values.

/// -1, 0 or 1, as a is below, equal to or above b.
int_fast8_t mp_compare(const word* a, const word* b, mp_len len);

/// The index of the highest bit that is set in a, which is not 0.
unsigned mp_top_bit(const word* a, mp_len len);
