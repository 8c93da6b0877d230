// point-mul, by whichever method is linked. The build defines EC_REGISTERS as that method needs.

#include "ec.h"
#include "io.h"

IO_MEMORY scalar in_k;
IO_MEMORY fp registers[EC_REGISTERS];

IO_SYMBOL(in_x, registers, 0, FP_BYTES);
IO_SYMBOL(in_y, registers, FP_BYTES, FP_BYTES);
IO_SYMBOL(out_x, registers, 0, FP_BYTES);
#if !EC_X_ONLY
IO_SYMBOL(out_y, registers, FP_BYTES, FP_BYTES);
#endif

int main(void) { host_finish(ec_mul(registers, in_k)); }
