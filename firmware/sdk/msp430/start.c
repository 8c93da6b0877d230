/* From reset to main(), and from there to the end. */

#include <msp430.h>
#include <stdlib.h>
#include <string.h>

extern char __data_start[], __data_end[], __data_load[], __bss_start[], __bss_end[];

int main(void);

__attribute__((used)) static void start_program(void) {
  WDTCTL = WDTPW | WDTHOLD;
  memcpy(__data_start, __data_load, __data_end - __data_start);
  memset(__bss_start, 0, __bss_end - __bss_start);
  exit(main());
}

__attribute__((naked)) void _start(void) { __asm__("mov #__stack_top, r1\n br #start_program"); }

/* In assembly, so that the status is in r12 when it is reached. */
__attribute__((naked, noinline)) void _exit(int status) { __asm__("dint\n nop\n 1: jmp 1b"); }

void exit(int status) { _exit(status); }
