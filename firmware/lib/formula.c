#include "formula.h"

static const ROM word constants[] = CURVE_CONSTANTS;

#define AT(base, offset) ((base) + (offset) * (32 / WORD_BITS))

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
