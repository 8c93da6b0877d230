// The portable library's Jacobian formulas as the steps of steps.h, and the order of the curve.

#include "curve.h"
#include "steps.h"

_Static_assert(CURVE_A_IS_MINUS_3, "no step squares twice");

enum { x, y, X, Y, Z, A, B, C };

#define STEP(code, r, a, b) code, FP_BYTES*(r), FP_BYTES*(a), FP_BYTES*(b)
#define ADD(r, a, b) STEP(STEP_ADD, r, a, b)
#define SUB(r, a, b) STEP(STEP_SUB, r, a, b)
#define MUL(r, a, b) STEP(STEP_MUL, r, a, b)
#define SQR(r, a) STEP(STEP_SQR, r, a, 0)
#define COPY(r, a) STEP(STEP_COPY, r, a, 0)
#define LOAD(r, constant) STEP(STEP_LOAD, r, constant, 0)
#define END STEP_END

#define FORMULA(name) const __code unsigned char name[]
#include "jacobian_formulas.h"

const __code unsigned char order[] = CURVE_ORDER;
const __code unsigned char half_order[] = CURVE_HALF_ORDER;
