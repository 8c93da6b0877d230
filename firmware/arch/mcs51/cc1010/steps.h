#pragma once

/// A formula's step, as point_mul.S runs it: one of these codes, and the addresses of its result and its two operands.

#define STEP_END 0
#define STEP_ADD 1
#define STEP_SUB 2
#define STEP_MUL 3
#define STEP_SQR 4
#define STEP_COPY 5
#define STEP_LOAD 6  ///< the first operand is an offset into `fp_one`, which the other constants follow
