// int-mul. The build defines INT_BYTES.

#include "io.h"

enum { words = INT_BYTES * 8 / WORD_BITS };

/// r = ab, which overlaps neither. The kernel's one function.
void int_mul(word* r, const word* a, const word* b);

IO_MEMORY word in_a[words], in_b[words], out_r[2 * words];

int main(void) {
  int_mul(out_r, in_a, in_b);
  host_finish(status_ok);
}
