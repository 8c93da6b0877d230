// rsa-private: one power modulo each prime, joined by Garner's formula. MONT_BYTES is the size of a prime.
// As in the paper, nothing here hides the key from a side channel or checks the result for faults.

#include "io.h"
#include "montgomery.h"

IO_MEMORY mont_number in_p, in_q, in_dp, in_dq, in_qinv;
IO_MEMORY word in_c[2 * MONT_WORDS], out_r[2 * MONT_WORDS];

/// The result's upper half is free until the last step.
#define SCRATCH (out_r + MONT_WORDS)

/// The Montgomery constants of one prime.
typedef struct {
  mont_modulus modulus;
  mont_number radix_squared;
} prime;

static IO_MEMORY prime p, q;
static IO_MEMORY mont_number h;

static void derive(prime* constants, const word* value) {
  host_require(mont_prepare(value));
  constants->modulus = mont_current;
  mont_one(constants->radix_squared);
  mont_encode(constants->radix_squared);
}

/// r = c^exponent in Montgomery's form, modulo a prime that becomes the current modulus.
static void raise_c(word* r, const word* exponent, const prime* constants) {
  mont_current = constants->modulus;
  mont_mul(r, in_c + MONT_WORDS, constants->radix_squared);
  mont_mul(r, r, constants->radix_squared);
  mont_mul(SCRATCH, in_c, constants->radix_squared);
  mont_add(SCRATCH, r);
  mont_power(r, SCRATCH, exponent);
}

MEASURED void rsa_private(void) {
  raise_c(out_r, in_dq, &q);
  mont_decode(out_r, SCRATCH);
  raise_c(h, in_dp, &p);
  mont_mul(SCRATCH, out_r, p.radix_squared);  // reduces it too, so q may be the larger prime
  mont_subtract(h, SCRATCH);
  mont_mul(h, h, in_qinv);
  mp_multiply_add(out_r, h, in_q, MONT_WORDS);
}

int main(void) {
  derive(&p, in_p);
  derive(&q, in_q);
  mp_clear(out_r, MONT_WORDS);
  mp_multiply_add(out_r, in_p, in_q, MONT_WORDS);
  if (mp_compare(in_c, out_r, 2 * MONT_WORDS) >= 0) {
    host_finish(status_operand_not_reduced);
  }
  rsa_private();
  host_finish(status_ok);
}
