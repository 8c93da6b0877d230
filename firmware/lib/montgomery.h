#pragma once

/// Arithmetic modulo any odd n of up to MONT_BYTES bytes, which the build defines, in Montgomery's form: with
/// R = 2^(8 MONT_BYTES), the residue a is held as aR mod n. A result may take an operand's place, unless it says not.

#include "mp.h"
#include "status.h"

#define MONT_WORDS (MONT_BYTES * 8 / WORD_BITS)

typedef word mont_number[MONT_WORDS];

typedef struct {
  const word* n;
  word factor;  ///< -1/n modulo the word's radix
} mont_modulus;

/// The modulus of every function here.
extern mont_modulus mont_current;

// A kernel provides these two. Their time depends on no value.

/// r = ab / R mod n. One operand is below n; the other may be anything.
void mont_mul(word* r, const word* a, const word* b);

/// r = a^2 / R mod n, for an a below n.
void mont_sqr(word* r, const word* a);

// The rest is portable, and its time does depend on the values.

/// Makes n the current modulus, unless it is even. The number stays where it is.
status mont_prepare(const word* n);

/// Refuses a number that is not below n.
status mont_check(const word* a);

/// r = r + a mod n, and r = r - a mod n.
void mont_add(word* r, const word* a);
void mont_subtract(word* r, const word* a);

/// r = rR mod n, by doublings alone, so that measuring mont_mul() leaves it out.
void mont_encode(word* r);

/// r = R mod n, which stands for 1.
void mont_one(word* r);

/// r = r / R mod n. Overwrites `scratch`.
void mont_decode(word* r, word* scratch);

/// r = base^exponent, by squaring and multiplying from the top bit. The exponent is plain, and r is neither operand.
void mont_power(word* r, const word* base, const word* exponent);
