// field-add, field-sub and field-mul. The build defines OPERATION as the function to run.

#include "fp.h"
#include "io.h"

IO_MEMORY fp in_a, in_b, out_r;

int main(void) {
  if (!fp_is_residue(in_a) || !fp_is_residue(in_b)) {
    host_finish(status_operand_not_reduced);
  }
  fp_encode(in_a);
  fp_encode(in_b);
  OPERATION(out_r, in_a, in_b);
  fp_decode(out_r);
  host_finish(status_ok);
}
