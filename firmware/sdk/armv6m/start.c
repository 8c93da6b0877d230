/* The vector table, and the way from reset to main(). A program takes an exception by defining its handler. */

#include <stdlib.h>
#include <string.h>

typedef void (*Handler)(void);

extern char __data_start[], __data_end[], __data_load[], __bss_start__[], __bss_end__[], __stack_top[];
extern const Handler __init_array_start[], __init_array_end[];

int main(void);
void initialise_monitor_handles(void);

void Reset_Handler(void) {
  memcpy(__data_start, __data_load, __data_end - __data_start);
  memset(__bss_start__, 0, __bss_end__ - __bss_start__);
  initialise_monitor_handles();
  for (const Handler* constructor = __init_array_start; constructor != __init_array_end; ++constructor)
    (*constructor)();
  exit(main());
}

void Default_Handler(void) {
  for (;;) continue;
}

#define DEFAULT __attribute__((weak, alias("Default_Handler")))
void NMI_Handler(void) DEFAULT;
void HardFault_Handler(void) DEFAULT;
void SVC_Handler(void) DEFAULT;
void PendSV_Handler(void) DEFAULT;
void SysTick_Handler(void) DEFAULT;

__attribute__((section(".vectors"), used)) static const Handler vectors[16] = {
    (Handler)__stack_top, Reset_Handler,         NMI_Handler,     HardFault_Handler,
    [11] = SVC_Handler,   [14] = PendSV_Handler, SysTick_Handler,
};
