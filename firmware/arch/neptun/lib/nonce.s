; The generator of per-message secrets in FIPS 186-2, appendix 3.2, as its change notice 1 revised it.

.include "mod_n.s"
.include "protected_ladder.s"
.include "sha1.s"

.equ nonce_key, U                       ; KKEY: its low 160 bits count

.rom
nonce_start:  .word 0x2301, 0x6745, 0xE1F0, 0xC3D2, 0x5476, 0x1032, 0xDCFE, 0x98BA, 0xAB89, 0xEFCD, 0
digest_shift: words_of_digest_shift     ; 2^160 R mod n

.code

; `digest` = G(t, KKEY), and KKEY += 1 + that.
nonce_step:
  unary copy, digest, nonce_start
  set block, 0
  set block + words, 0
  unary copy, block + 2 * words, nonce_key
  call sha1_compress
  set sha1_e, 1
  binary int_add, nonce_key, nonce_key, sha1_e
  mov pb, digest
  jmp int_add

; `scalar` = (w0 || w1) mod n, from a seed that the random source gives.
derive_nonce:
  make draw, nonce_key
  call nonce_step
  binary mod_mul, scalar, digest, digest_shift
  call nonce_step
  binary mod_add, scalar, scalar, digest
  ret
