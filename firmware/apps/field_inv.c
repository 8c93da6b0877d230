// field-inv

#include "fp.h"
#include "io.h"

IO_REGISTERS(registers, FP_INV_REGISTERS);

IO_SYMBOL(in_a, registers, 0);
IO_SYMBOL(out_r, registers, 0);

int main(void) {
  if (!fp_is_residue(registers[0])) {
    host_finish(status_operand_not_reduced);
  }
  fp_encode(registers[0]);
  fp_inv(registers);
  fp_decode(registers[0]);
  host_finish(status_ok);
}
