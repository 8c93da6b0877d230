// point-mul, by whichever method is linked. The build defines EC_REGISTERS as that method needs.

#include "ec.h"
#include "io.h"

IO_MEMORY scalar in_k;
IO_REGISTERS(registers, EC_REGISTERS);

IO_SYMBOL(in_x, registers, 0);
IO_SYMBOL(in_y, registers, 1);
IO_SYMBOL(out_x, registers, 0);
#if !EC_X_ONLY
IO_SYMBOL(out_y, registers, 1);
#endif

int main(void) { host_finish(ec_mul(registers, in_k)); }
