#pragma once

#include "fp.h"

/// fp_mul() under a second name: r = a b / 2^(8 FP_BYTES) mod p. A kernel that has it gets fp_encode() and fp_decode()
/// from fp_montgomery.c. It calls none of the functions of fp.h.
void fp_montgomery(word* r, const word* a, const word* b);
