// Both hashes keep the last 16 words of their schedule in the block, and their working variables in a window that
// slides along an array: a round writes two words, where renaming eight would copy them all.

#include "hash.h"

#include "word.h"

enum { block_bytes = 64, length_bytes = 8, block_words = 16 };

/// The place of byte `index` of big-endian words, on a little-endian processor.
#define BIG_ENDIAN_BYTE(words, index) (((uint8_t*)(words))[(index) ^ 3])

#define INLINE static inline __attribute__((always_inline))

/// For a constant count, which the compiler is kept from merging with the next.
INLINE uint32_t turn(uint32_t x, unsigned right) {
  x = x >> right | x << (32 - right);
  __asm__("" : "+r"(x));
  return x;
}

/// A narrow processor shifts one bit at a time, so it turns by whole bytes first, and then by at most four bits.
INLINE uint32_t rotate_right(uint32_t x, unsigned count) {
  if (WORD_BITS == 32) {
    return turn(x, count);
  }
  const unsigned whole = (count + 3) / 8 * 8;
  const unsigned step = count > whole ? 1 : 31;
  if (whole % 32 != 0) {
    x = turn(x, whole);
  }
  for (uint_fast8_t bits = count > whole ? count - whole : whole - count; bits != 0; --bits) {
    x = turn(x, step);
  }
  return x;
}

INLINE uint32_t shift_right(uint32_t x, unsigned count) {
  return WORD_BITS == 32 ? x >> count : rotate_right(x, count) & UINT32_MAX >> count;
}

INLINE uint32_t choose(uint32_t x, uint32_t y, uint32_t z) { return z ^ (x & (y ^ z)); }

INLINE uint32_t majority(uint32_t x, uint32_t y, uint32_t z) { return (x & y) | (z & (x | y)); }

/// Word t - age of the schedule.
#define EARLIER(age) context->block[(uint8_t)(t - (age)) % block_words]

static void copy_words(uint32_t* to, const uint32_t* from, uint_fast8_t count) {
  do {
    *to++ = *from++;
  } while (--count);
}

static void add_to_state(hash_context* context, const uint32_t* variables) {
  for (uint_fast8_t i = 0; i < context->digest_size / 4; ++i) {
    context->state[i] += variables[i];
  }
}

static void sha1_compress(hash_context* context) {
  enum { a, b, c, d, e, variables };
  uint32_t window[2 * variables], *v = window;
  copy_words(v, context->state, variables);
  for (uint_fast8_t t = 0; t < 80; ++t) {
    if (v == window) {
      copy_words(v += variables, window, variables);
    }
    if (t >= block_words) {
      EARLIER(0) = rotate_right(EARLIER(3) ^ EARLIER(8) ^ EARLIER(14) ^ EARLIER(16), 31);
    }
    uint32_t sum;
    if (t < 20) {
      sum = choose(v[b], v[c], v[d]) + 0x5a827999;
    } else if (t >= 40 && t < 60) {
      sum = majority(v[b], v[c], v[d]) + 0x8f1bbcdc;
    } else {
      sum = (v[b] ^ v[c] ^ v[d]) + (t < 40 ? 0x6ed9eba1 : 0xca62c1d6);
    }
    sum += rotate_right(v[a], 27) + v[e] + EARLIER(0);
    v[b] = rotate_right(v[b], 2);
    *--v = sum;
  }
  add_to_state(context, v);
}

static void sha256_compress(hash_context* context) {
  // The fractions of the cube roots of the first primes.
  static const ROM uint32_t constants[64] = {
      0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
      0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
      0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
      0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
      0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
      0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
      0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
      0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};
  enum { a, b, c, d, e, f, g, h, variables };
  uint32_t window[2 * variables], *v = window;
  copy_words(v, context->state, variables);
  for (uint_fast8_t t = 0; t < 64; ++t) {
    if (v == window) {
      copy_words(v += variables, window, variables);
    }
    if (t >= block_words) {
      const uint32_t older = EARLIER(15), newer = EARLIER(2);
      EARLIER(0) += (rotate_right(older, 7) ^ rotate_right(older, 18) ^ shift_right(older, 3)) + EARLIER(7) +
                    (rotate_right(newer, 17) ^ rotate_right(newer, 19) ^ shift_right(newer, 10));
    }
    uint32_t sum = rotate_right(v[e], 6) ^ rotate_right(v[e], 11) ^ rotate_right(v[e], 25);
    sum += v[h] + choose(v[e], v[f], v[g]) + constants[t] + EARLIER(0);
    v[d] += sum;
    sum += (rotate_right(v[a], 2) ^ rotate_right(v[a], 13) ^ rotate_right(v[a], 22)) + majority(v[a], v[b], v[c]);
    *--v = sum;
  }
  add_to_state(context, v);
}

static void start(hash_context* context, void (*compress)(hash_context*), const ROM uint32_t* state, uint8_t size) {
  context->compress = compress;
  context->digest_size = size;
  context->length = 0;
  for (uint_fast8_t i = 0; i < size / 4; ++i) {
    context->state[i] = state[i];
  }
}

void sha1_start(hash_context* context) {
  static const ROM uint32_t state[] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  start(context, sha1_compress, state, SHA1_BYTES);
}

void sha256_start(hash_context* context) {
  // The fractions of the square roots of the first primes.
  static const ROM uint32_t state[] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                       0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  start(context, sha256_compress, state, SHA256_BYTES);
}

static void append(hash_context* context, uint8_t byte) {
  const uint_fast8_t index = context->length++ % block_bytes;
  BIG_ENDIAN_BYTE(context->block, index) = byte;
  if (index == block_bytes - 1) {
    context->compress(context);
  }
}

void hash_update(hash_context* context, const void* data, size_t size) {
  for (const uint8_t* next = data; size != 0; --size) {
    append(context, *next++);
  }
}

size_t hash_finish(hash_context* context, uint8_t* digest) {
  const uint32_t bits = rotate_right(context->length, 29);
  append(context, 0x80);
  while (context->length % block_bytes != block_bytes - length_bytes) {
    append(context, 0);
  }
  context->block[block_words - 2] = bits & 7;
  context->block[block_words - 1] = bits & ~(uint32_t)7;
  context->compress(context);
  for (uint_fast8_t i = 0; i < context->digest_size; ++i) {
    digest[i] = BIG_ENDIAN_BYTE(context->state, i);
  }
  return context->digest_size;
}
