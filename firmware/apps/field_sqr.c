// field-sqr

#include "fp.h"
#include "io.h"

IO_MEMORY fp in_a, out_r;

int main(void) {
  if (!fp_is_residue(in_a)) {
    host_finish(status_operand_not_reduced);
  }
  fp_encode(in_a);
  fp_sqr(out_r, in_a);
  fp_decode(out_r);
  host_finish(status_ok);
}
