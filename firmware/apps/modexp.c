// modexp

#include "io.h"
#include "montgomery.h"

IO_MEMORY mont_number in_base, in_exponent, in_modulus, out_r;

int main(void) {
  host_require(mont_prepare(in_modulus));
  host_require(mont_check(in_base));
  mont_encode(in_base);
  mont_power(out_r, in_base, in_exponent);
  mont_decode(out_r, in_base);
  host_finish(status_ok);
}
