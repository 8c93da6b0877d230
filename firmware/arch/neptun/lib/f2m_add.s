.include "numbers.s"

.code

; [pd] = [pa] + [pb], which is also their difference. The result may be an operand.
f2m_add: word_by_word xor, xor
