; The six elements of `work` as point arithmetic names them. Z1 is the one that f2m_inv inverts, using X2 and T.

.include "f2m_add.s"
.include "f2m_inv.s"
.include "scalar.s"

.equ Z1, work
.equ X2, work + words
.equ T,  work + 2 * words
.equ X1, work + 3 * words
.equ Z2, work + 4 * words
.equ U,  work + 5 * words
