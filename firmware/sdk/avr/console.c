/* Standard output on USART0, at its highest rate. */

#include <avr/io.h>
#include <stdio.h>

static int console_put(char character, FILE* stream) {
  (void)stream;
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = character;
  return 0;
}

__attribute__((constructor)) static void console_open(void) {
  static FILE console = FDEV_SETUP_STREAM(console_put, NULL, _FDEV_SETUP_WRITE);
  UCSR0A = _BV(U2X0);
  UCSR0B = _BV(TXEN0);
  stdout = stderr = &console;
}
