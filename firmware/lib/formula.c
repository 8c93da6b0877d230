#include "formula.h"

static const ROM word constants[] = CURVE_CONSTANTS;

#define AT(base, offset) ((base) + (offset) * (32 / WORD_BITS))

#ifdef ARCH_FORMULA_RUN
_Static_assert(op_add == 0 && op_sub == 1 && op_mul == 2 && op_square == 3 && op_end == 6, "as in the assembly");

/// The steps that the assembly leaves to C, since they depend on the curve.
void formula_move(word* r, const word* a, uint8_t b, uint8_t op) {
  if (op == op_load) {
    mp_load(r, AT(constants, b), FP_WORDS);
  } else {
    mp_copy(r, a, FP_WORDS);
  }
}
#else
void formula_run(fp* registers, const ROM formula_step* step) {
  word* const base = registers[0];
  for (;; ++step) {
    // The tests are in the order of how often a step occurs.
    const uint8_t op = step->op;
    word* const r = AT(base, step->r);
    const word* a = AT(base, step->a);
    uint_fast8_t b = step->b;
    if (op < op_mul) {
      if (op == op_add) {
        fp_add(r, a, AT(base, b));
      } else {
        fp_sub(r, a, AT(base, b));
      }
    } else if (op == op_mul) {
      fp_mul(r, a, AT(base, b));
    } else if (op == op_square) {
      do {
        fp_sqr(r, a);
        a = r;
      } while (--b);
    } else if (op == op_load) {
      mp_load(r, AT(constants, b), FP_WORDS);
    } else if (op == op_copy) {
      mp_copy(r, a, FP_WORDS);
    } else {
      return;
    }
  }
}
#endif
