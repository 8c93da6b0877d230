// Runs an optimal prime field's kernel on elements as they are, which no workload can: its inputs are below p.
// The test defines OPERANDS, and reads `results`.

#include "fp.h"
#include "port.h"

static const ROM word operands[] = {OPERANDS};

enum { cases = sizeof operands / (2 * sizeof(fp)) };

struct {
  fp sum, difference, product, square, decoded, inverse;
} results[cases];

int main(void) {
  for (unsigned i = 0; i < cases; ++i) {
    fp r[4];
    mp_load(r[0], operands + i * 2 * FP_WORDS, 2 * FP_WORDS);
    fp_add(results[i].sum, r[0], r[1]);
    fp_sub(results[i].difference, r[0], r[1]);
    fp_mul(results[i].product, r[0], r[1]);
    fp_sqr(results[i].square, r[0]);
    mp_copy(results[i].decoded, r[0], FP_WORDS);
    fp_decode(results[i].decoded);
    fp_inv(r);
    mp_copy(results[i].inverse, r[0], FP_WORDS);
  }
  host_finish(status_ok);
}
