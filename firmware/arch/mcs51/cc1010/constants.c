// The field's constants.

#include "curve.h"

const __code unsigned char fp_prime[] = FP_PRIME;
const __code unsigned char fp_one[] = CURVE_CONSTANTS;

_Static_assert(CONSTANT_ONE == 0, "the constants start with 1");
