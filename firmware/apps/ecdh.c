// ecdh

#include "ecc.h"
#include "protocol.h"

IO_MEMORY uint8_t in_k[ECC_ORDER_BYTES];
IO_OBJECT(ecc_point, peer, 2 * ECC_FIELD_BYTES);

IO_PART(in_x, peer, 0, ECC_FIELD_BYTES);
IO_PART(in_y, peer, 1, ECC_FIELD_BYTES);
IO_PART(out_x, peer, 0, ECC_FIELD_BYTES);

int main(void) {
  REVERSE(in_k);
  REVERSE(peer.x);
  REVERSE(peer.y);
  const status outcome = ecdh(peer.x, in_k, &peer);
  REVERSE(peer.x);
  host_finish(outcome);
}
