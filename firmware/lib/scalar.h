#pragma once

/// Arithmetic modulo the order n. Operands are `scalar`s below n unless stated, and so are results.
/// Neither the instructions executed nor the addresses accessed depend on a value.

#include "ec.h"

void scalar_set(word* r, word value);

/// 1 if a, which may be any number, is in 1..n-1; else 0.
word scalar_is_in_range(const word* a);

/// Reduces a number below 2n.
void scalar_reduce_once(word* r);

/// r += a
void scalar_add(word* r, const word* a);

/// r = a b, where a may be any number. r may be either operand.
void scalar_mul(word* r, const word* a, const word* b);

/// r /= divisor, which is not zero, and is overwritten.
void scalar_divide(word* r, word* divisor);
