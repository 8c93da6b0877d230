#pragma once

/// Straight-line formulas over an array of field elements, the registers.
///
/// A formula is a table in program memory that ends with END. A step takes four bytes, where a call with its three
/// addresses would take 10 to 20. Which steps run never depends on the registers' values.

#include "fp.h"

enum { op_add, op_sub, op_mul, op_square, op_copy, op_load, op_end };

typedef struct {
  uint8_t op, r, a, b;
} formula_step;

/// A step holds a register's offset in units of four bytes, which spares the interpreter a multiplication.
#define FORMULA_OFFSET(index) ((index) * (FP_BYTES / 4))

// clang-format off
#define ADD(r, a, b)       {op_add,    FORMULA_OFFSET(r), FORMULA_OFFSET(a), FORMULA_OFFSET(b)}
#define SUB(r, a, b)       {op_sub,    FORMULA_OFFSET(r), FORMULA_OFFSET(a), FORMULA_OFFSET(b)}
#define MUL(r, a, b)       {op_mul,    FORMULA_OFFSET(r), FORMULA_OFFSET(a), FORMULA_OFFSET(b)}
#define SQR(r, a)          SQR_TIMES(r, a, 1)
#define SQR_TIMES(r, a, n) {op_square, FORMULA_OFFSET(r), FORMULA_OFFSET(a), n}  ///< r = a^(2^n), for n in 1..255
#define COPY(r, a)         {op_copy,   FORMULA_OFFSET(r), FORMULA_OFFSET(a), 0}
#define LOAD(r, constant)  {op_load,   FORMULA_OFFSET(r), 0, FORMULA_OFFSET(constant)}  ///< a CONSTANT_ of curve.h
#define END                {op_end,    0, 0, 0}
// clang-format on

/// An ISA that has this in assembly says so in its arch.h, by ARCH_FORMULA_RUN.
void formula_run(fp* registers, const ROM formula_step* step);
