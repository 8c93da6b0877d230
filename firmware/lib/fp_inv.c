#include "formula.h"

void fp_inv(fp* r) {
  static const ROM formula_step power_p_minus_2[] = {FP_INV_CHAIN, END};
  formula_run(r, power_p_minus_2);
}
