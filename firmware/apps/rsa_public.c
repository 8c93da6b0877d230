// rsa-public: r = m^65537 mod n

#include "io.h"
#include "montgomery.h"

IO_MEMORY mont_number in_n, in_m, out_r;

/// From m in Montgomery's form in out_r. The last factor is plain, and so is the result.
MEASURED void rsa_public(void) {
  for (uint8_t i = 0; i < 16; ++i) {
    mont_sqr(out_r, out_r);
  }
  mont_mul(out_r, out_r, in_m);
}

int main(void) {
  host_require(mont_prepare(in_n));
  host_require(mont_check(in_m));
  mp_copy(out_r, in_m, MONT_WORDS);
  mont_encode(out_r);
  rsa_public();
  host_finish(status_ok);
}
