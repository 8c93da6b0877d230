; Start-up code for the built-in platform, and its devices. Include it before any other code, and define main.

.equ stack_top,    0x200
.equ host_exit,    0xF00
.equ host_reject,  0xF01
.equ host_console, 0xF02
.equ host_input,   0xF03
.equ host_status,  0xF04
.equ random_data,  0xF08

; Stores a register or a constant.
.macro str value, address
  mov _, \value | st \address
.endm

.code
_start:
  mov sp, stack_top
  call main
  str 0, [host_exit]
