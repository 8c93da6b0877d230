// The protocols of ecc.h. Conversions take a number's words for its bytes: every processor here is little-endian.

#include "ecc.h"

#include "ec_public.h"
#include "port.h"
#include "scalar.h"

/// Keeps a function's arrays off the stack while the other steps of a protocol run.
#define NOINLINE __attribute__((noinline))

enum { spare_bits = 8 * ECC_ORDER_BYTES - CURVE_ORDER_BITS };

static void copy_reversed(void* to, const void* from, uint_fast8_t size) {
  uint8_t* next = to;
  for (const uint8_t* end = (const uint8_t*)from + size; end != from;) {
    *next++ = *--end;
  }
}

static void read_scalar(word* r, const uint8_t* bytes) {
  scalar_set(r, 0);
  copy_reversed(r, bytes, ECC_ORDER_BYTES);
}

static void read_point(fp* r, const ecc_point* point) {
  mp_clear(r[ec_x], 2 * FP_WORDS);
  copy_reversed(r[ec_x], point->x, ECC_FIELD_BYTES);
  copy_reversed(r[ec_y], point->y, ECC_FIELD_BYTES);
}

/// The digest's leftmost bits, as many as n has, modulo n.
static void read_digest(word* r, const uint8_t* digest, size_t size) {
  scalar_set(r, 0);
  copy_reversed(r, digest, size < ECC_ORDER_BYTES ? size : ECC_ORDER_BYTES);
  if (spare_bits != 0 && size >= ECC_ORDER_BYTES) {
    uint8_t* const bytes = (uint8_t*)r;
    for (uint_fast8_t i = 0; i < ECC_ORDER_BYTES; ++i) {
      const unsigned above = i + 1 < ECC_ORDER_BYTES ? bytes[i + 1] : 0;
      bytes[i] = (uint8_t)((above << 8 | bytes[i]) >> spare_bits);
    }
  }
  scalar_reduce_once(r);
}

/// r = x mod n
static void reduce_coordinate(word* r, const word* x) {
  scalar_set(r, 0);
  mp_copy(r, x, (FP_BITS + WORD_BITS - 1) / WORD_BITS);
  if (CURVE_HAS_COFACTOR) {
    scalar one;
    scalar_set(one, 1);
    scalar_mul(r, r, one);
  } else {
    scalar_reduce_once(r);  // by Hasse's bound, p is below 2n
  }
}

/// Multiplies a point, or with NULL the generator, by a secret. `product` has room for its first so many coordinates.
static NOINLINE status multiply(fp* product, mp_len coordinates, const uint8_t* secret, const ecc_point* point) {
  fp r[EC_REGISTERS];
  scalar k;
  if (point) {
    read_point(r, point);
  } else {
    ec_load_generator(r);
  }
  read_scalar(k, secret);
  const status outcome = ec_mul(r, k);
  if (outcome == status_ok) {
    mp_copy(product[0], r[0], coordinates * FP_WORDS);
  }
  return outcome;
}

void ecc_random_scalar(uint8_t bytes[ECC_ORDER_BYTES]) {
  scalar k;
  do {
    for (uint_fast8_t i = 0; i < ECC_ORDER_BYTES; ++i) {
      bytes[i] = (uint8_t)RANDOM_DATA;
    }
    bytes[0] &= 0xFF >> spare_bits;
    read_scalar(k, bytes);
  } while (!scalar_is_in_range(k));
}

status ecc_public_key(ecc_point* public_key, const uint8_t private_key[ECC_ORDER_BYTES]) {
  fp product[2];
  const status outcome = multiply(product, 2, private_key, NULL);
  if (outcome == status_ok) {
    copy_reversed(public_key->x, product[ec_x], ECC_FIELD_BYTES);
    copy_reversed(public_key->y, product[ec_y], ECC_FIELD_BYTES);
  }
  return outcome;
}

static NOINLINE status validate(const ecc_point* point) {
  fp r[EC_PUBLIC_REGISTERS];
  read_point(r, point);
  return ec_accept(r);
}

status ecdh(uint8_t secret[ECC_FIELD_BYTES], const uint8_t private_key[ECC_ORDER_BYTES], const ecc_point* peer) {
  fp x;
  status outcome = CURVE_HAS_COFACTOR ? validate(peer) : status_ok;  // without a cofactor, the ladder's check will do
  if (outcome == status_ok) {
    outcome = multiply(&x, 1, private_key, peer);
  }
  if (outcome == status_ok) {
    copy_reversed(secret, x, ECC_FIELD_BYTES);
  }
  return outcome;
}

/// From the x-coordinate of kG, to r and s = (e + d r) / k.
static NOINLINE status complete_signature(ecc_signature* signature, const word* x,
                                          const uint8_t private_key[ECC_ORDER_BYTES],
                                          const uint8_t nonce[ECC_ORDER_BYTES], const uint8_t* digest,
                                          size_t digest_size) {
  scalar r, s, operand;
  reduce_coordinate(r, x);
  read_scalar(operand, private_key);
  if (!scalar_is_in_range(operand)) {
    return status_scalar_out_of_range;
  }
  scalar_mul(s, r, operand);
  read_digest(operand, digest, digest_size);
  scalar_add(s, operand);
  read_scalar(operand, nonce);
  scalar_divide(s, operand);
  if (!scalar_is_in_range(r) || !scalar_is_in_range(s)) {
    return status_scalar_out_of_range;
  }
  copy_reversed(signature->r, r, ECC_ORDER_BYTES);
  copy_reversed(signature->s, s, ECC_ORDER_BYTES);
  return status_ok;
}

status ecdsa_sign(ecc_signature* signature, const uint8_t private_key[ECC_ORDER_BYTES],
                  const uint8_t nonce[ECC_ORDER_BYTES], const uint8_t* digest, size_t digest_size) {
  fp x;
  const status outcome = multiply(&x, 1, nonce, NULL);
  return outcome == status_ok ? complete_signature(signature, x, private_key, nonce, digest, digest_size) : outcome;
}

status ecdsa_verify(const ecc_signature* signature, const ecc_point* public_key, const uint8_t* digest,
                    size_t digest_size) {
  fp points[EC_PUBLIC_REGISTERS];
  scalar r, u1, u2;
  read_point(points, public_key);
  const status key_status = ec_accept(points);
  if (key_status != status_ok) {
    return key_status;
  }
  read_scalar(r, signature->r);
  read_scalar(u1, signature->s);
  if (!scalar_is_in_range(r) || !scalar_is_in_range(u1)) {
    return status_invalid_signature;
  }

  scalar_set(u2, 1);
  scalar_divide(u2, u1);
  read_digest(u1, digest, digest_size);
  scalar_mul(u1, u1, u2);
  scalar_mul(u2, r, u2);
  if (!ec_mul_add(points, u1, u2)) {
    return status_invalid_signature;
  }
  reduce_coordinate(u1, points[ec_x]);
  for (mp_len i = 0; i < SCALAR_WORDS; ++i) {
    u1[i] ^= r[i];
  }
  return mp_is_zero(u1, SCALAR_WORDS) ? status_ok : status_invalid_signature;
}
