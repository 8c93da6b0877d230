; power.c for Neptun: base^65537 modulo the prime 2^127 - 1.

.include "runtime.s"

.equ top, 7

.rom
base:    .word 3, 0, 0, 0, 0, 0, 0, 0
heading: .word 'r', 'e', 's', 'u', 'l', 't', ' ', '=', ' ', '0', 'x'
digits:  .word '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'a', 'b', 'c', 'd', 'e', 'f'

.ram
result:     .space top + 1
sum:        .space top + 1
words_left: .space 1
steps_left: .space 1

.macro copy to, from
  .for i, 0, top
    ld [\from + \i]
    str m, [\to + \i]
  .endfor
.endm

.macro count_down counter, again
  ld [\counter]
  sub _, m, 1 | st [\counter]
  bne \again
.endm

.code

; sum += [pa]. What reaches 2^127 is worth 1.
add_to_sum:
  add _, r0, 0
  .for i, 0, top
    ld [pa + \i]
    mov r0, m | ld [sum + \i]
    adc r0, r0, m | st [sum + \i]
  .endfor
  shr r1, r0, 15
  and _, r0, 0x7FFF | st [sum + top]
  ld [sum]
  add _, r1, m | st [sum]
  .for i, 1, top
    ld [sum + \i]
    adc _, m, 0 | st [sum + \i]
  .endfor
  ret

; result *= the number whose top word is at pb
multiply:
  .for i, 0, top
    str 0, [sum + \i]
  .endfor
  str top + 1, [words_left]
.word_loop:
  mov r3, 0x8000
.bit_loop:
  mov pa, sum
  call add_to_sum
  ld [pb]
  and _, r3, m
  beq .next
  mov pa, result
  call add_to_sum
.next:
  shr r3, r3, 1
  bne .bit_loop
  sub pb, pb, 1
  count_down words_left, .word_loop
  copy result, sum
  ret

print_result:
  .for i, 0, 10
    ld [heading + \i]
    str m, [host_console]
  .endfor
  .for i, 0, 4 * top + 3
    ld [result + top - \i / 4]
    shr r0, m, 12 - \i % 4 * 4
    and pa, r0, 15
    add pa, pa, digits
    ld [pa]
    str m, [host_console]
  .endfor
  str 10, [host_console]
  ret

main:
  copy result, base
power.begin:
  str 16, [steps_left]
.square:
  mov pb, result + top
  call multiply
  count_down steps_left, .square
  mov pb, base + top
  call multiply
power.end:
  call print_result
  ret
