// mod-mul. With one factor in Montgomery's form, the product comes out plain.

#include "io.h"
#include "montgomery.h"

IO_MEMORY mont_number in_a, in_b, in_modulus, out_r;

int main(void) {
  host_require(mont_prepare(in_modulus));
  host_require(mont_check(in_a));
  host_require(mont_check(in_b));
  mont_encode(in_a);
  mont_mul(out_r, in_a, in_b);
  host_finish(status_ok);
}
