/* Standard output on the serial port, in the mode that needs no timer. */

#include <8051.h>
#include <stdio.h>

int putchar(int character) {
  SCON = 0x80;
  SBUF = character;
  while (!TI) continue;
  return character;
}
