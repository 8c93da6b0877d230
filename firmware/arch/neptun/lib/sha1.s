; SHA-1 (FIPS 180), in the first five elements of `work`. The digest, the variables and the block each lie as one
; little-endian number, so their first word in the standard's order is the highest.

.include "scalar.s"

.equ digest, work
.equ sha1_e, work + words
.equ sha1_d, sha1_e + 2
.equ sha1_c, sha1_e + 4
.equ sha1_b, sha1_e + 6
.equ sha1_a, sha1_e + 8
.equ block, work + 2 * words            ; 32 words

.ram
message_bits: .space 4

.rom
sha1_start: .word 0xE1F0, 0xC3D2, 0x5476, 0x1032, 0xDCFE, 0x98BA, 0xAB89, 0xEFCD, 0x2301, 0x6745, 0

.code

; r3:r2 += a constant
.macro add_constant value
  add r2, r2, \value & 0xFFFF
  adc r3, r3, \value >> 16
.endm

; The rounds' functions, of one half of b, c and d.
.macro choice d, half
  ld [sha1_c + \half]
  mov \d, m | ld [sha1_d + \half]
  xor \d, \d, m | ld [sha1_b + \half]
  and \d, \d, m | ld [sha1_d + \half]
  xor \d, \d, m
.endm

.macro parity d, half
  ld [sha1_b + \half]
  mov \d, m | ld [sha1_c + \half]
  xor \d, \d, m | ld [sha1_d + \half]
  xor \d, \d, m
.endm

.macro majority d, half
  ld [sha1_b + \half]
  mov pa, m | ld [sha1_c + \half]
  and \d, pa, m
  or pa, pa, m | ld [sha1_d + \half]
  and pa, pa, m
  or \d, \d, pa
.endm

; r3:r2 = the two words at an address, rotated left by less than 16. Changes pa.
.macro rotated low, high, bits
  ld [\low]
  shl r2, m, \bits
  shr r3, m, 16 - \bits | ld [\high]
  shr pa, m, 16 - \bits
  or r2, r2, pa
  shl pa, m, \bits
  or r3, r3, pa
.endm

.macro move_pair to, from
  .for i, 0, 1
    ld [\from + \i]
    str m, [\to + \i]
  .endfor
.endm

; A register = the address of W[t - back]. The block is a ring.
.macro locate register, back
  add \register, pd, 2 * \back
  and \register, \register, 31
  add \register, \register, block
.endm

.macro mix_in back
  locate pa, \back
  ld [pa]
  xor r0, r0, m | ld [pa + 1]
  xor r1, r1, m
.endm

; Sets C from round t on. pd counts down as 2 (79 - t).
.macro from_round t
  sub _, pd, 2 * (80 - \t)
.endm

; Takes the block into the digest, and spoils the block. Changes the base registers.
sha1_compress:
  unary copy, sha1_e, digest
  mov pd, 2 * 79
.round:
  locate pb, 16
  ld [pb]
  mov r0, m | ld [pb + 1]
  mov r1, m
  from_round 16
  bcc .scheduled
  mix_in 3
  mix_in 8
  mix_in 14
  add r0, r0, r0
  adc r1, r1, r1 | st [pb + 1]
  adc r0, r0, 0 | st [pb]
.scheduled:                             ; r1:r0 = W[t]
  from_round 20
  bcs .later
  choice r2, 0
  choice r3, 1
  add_constant 0x5A827999
  jmp .sum
.later:
  from_round 40
  bcc .parity
  from_round 60
  bcs .parity
  majority r2, 0
  majority r3, 1
  add_constant 0x8F1BBCDC
  jmp .sum
.parity:
  parity r2, 0
  parity r3, 1
  from_round 60
  bcs .last_rounds
  add_constant 0x6ED9EBA1
  jmp .sum
.last_rounds:
  add_constant 0xCA62C1D6
.sum:
  add r0, r0, r2
  adc r1, r1, r3 | ld [sha1_e]
  add r0, r0, m | ld [sha1_e + 1]
  adc r1, r1, m
  move_pair sha1_e, sha1_d
  move_pair sha1_d, sha1_c
  rotated sha1_b + 1, sha1_b, 30 - 16
  str r2, [sha1_c]
  str r3, [sha1_c + 1]
  move_pair sha1_b, sha1_a
  rotated sha1_a, sha1_a + 1, 5
  add _, r0, r2 | st [sha1_a]
  adc _, r1, r3 | st [sha1_a + 1]
  sub pd, pd, 2
  bcc .round

  mov pd, digest
.add_pair:
  ld [pd + words]
  mov r0, m | ld [pd]
  add _, r0, m | st [pd]
  ld [pd + words + 1]
  mov r0, m | ld [pd + 1]
  adc _, r0, m | st [pd + 1]
  add pd, pd, 2
  sub _, pd, digest + 10
  bne .add_pair
  ret

; Appends the byte r0 to the r3 bytes in the block, and compresses a full one.
sha1_put:
  shr pa, r3, 1
  sub pa, block + 31, pa
  add r3, r3, 1 | ld [pa]
  shl r1, m, 8
  or _, r1, r0 | st [pa]
  and _, r3, 63
  bne .done
  call sha1_compress
  mov r3, 0
.done:
  ret

; `digest` = SHA-1 of all that the host port has to give. Changes the base registers.
sha1_message:
  unary copy, digest, sha1_start
  mov r3, 0
  .for i, 0, 3
    str 0, [message_bits + \i]
  .endfor
  jmp .more
.byte:
  ld [message_bits]
  add _, m, 8 | st [message_bits]
  .for i, 1, 3
    ld [message_bits + \i]
    adc _, m, 0 | st [message_bits + \i]
  .endfor
  ldr r0, [host_input]
  call sha1_put
.more:
  ld [host_status]
  and _, m, 1
  bne .byte

  mov r0, 0x80
.pad:
  call sha1_put
  mov r0, 0
  sub _, r3, 56
  bne .pad
  move_pair block, message_bits
  move_pair block + 2, message_bits + 2
  jmp sha1_compress
