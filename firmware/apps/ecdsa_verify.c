// ecdsa-verify. No signature is valid under a key that is not on the curve.

#include "ecc.h"
#include "protocol.h"

IO_OBJECT(ecc_point, key, 2 * ECC_FIELD_BYTES);
IO_OBJECT(ecc_signature, signature, 2 * ECC_ORDER_BYTES);
IO_MEMORY uint8_t out_valid;

IO_PART(in_x, key, 0, ECC_FIELD_BYTES);
IO_PART(in_y, key, 1, ECC_FIELD_BYTES);
IO_PART(in_r, signature, 0, ECC_ORDER_BYTES);
IO_PART(in_s, signature, 1, ECC_ORDER_BYTES);

MEASURED status verify_message(void) {
  uint8_t digest[LONGEST_DIGEST];
  const size_t size = digest_message(digest);
  return ecdsa_verify(&signature, &key, digest, size);
}

int main(void) {
  REVERSE(key.x);
  REVERSE(key.y);
  REVERSE(signature.r);
  REVERSE(signature.s);
  const status outcome = verify_message();
  *(volatile uint8_t*)&out_valid = outcome == status_ok;
  host_finish(outcome == status_not_in_subgroup ? outcome : status_ok);
}
