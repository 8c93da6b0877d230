.include "constants.s"

.rom
generator:
  words_of_gx
  words_of_gy
