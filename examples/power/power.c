/* base^65537 modulo the prime 2^127 - 1, in portable C. */

#include <eccvp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define BYTES 16

/* Least significant byte first, and below 2^127. */
uint8_t base[BYTES] = {3};
uint8_t result[BYTES];

/* r += a. What reaches 2^127 is worth 1. */
void add(uint8_t* r, const uint8_t* a) {
  uint16_t carry = 0;
  for (uint8_t i = 0; i < BYTES; ++i) {
    carry += r[i] + a[i];
    r[i] = carry;
    carry >>= 8;
  }
  carry = r[BYTES - 1] >> 7;
  r[BYTES - 1] &= 0x7F;
  for (uint8_t i = 0; i < BYTES; ++i) {
    carry += r[i];
    r[i] = carry;
    carry >>= 8;
  }
}

/* r *= a */
void multiply(uint8_t* r, const uint8_t* a) {
  uint8_t sum[BYTES] = {0};
  for (uint8_t bit = 8 * BYTES; bit-- > 0;) {
    add(sum, sum);
    if (a[bit / 8] >> bit % 8 & 1) add(sum, r);
  }
  memcpy(r, sum, BYTES);
}

int main(void) {
  memcpy(result, base, BYTES);

  ECCVP_BEGIN(power);
  for (uint8_t i = 0; i < 16; ++i) multiply(result, result);
  multiply(result, base);
  ECCVP_END(power);

  printf("result = 0x");
  for (uint8_t i = BYTES; i-- > 0;) printf("%02x", result[i]);
  printf("\n");
  return 0;
}
