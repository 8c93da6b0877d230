#pragma once

/// The registers of edwards.c, which implements mixed.h on -x^2 + y^2 = 1 + d x^2 y^2, in constant time and for any two
/// points.

#include "mixed.h"

/// The addend has three registers. The sum is (X : Y : Z), with XY/Z as two factors in the first two of the four
/// scratch registers after Z. Only an addition needs these, and so they stay unmultiplied until then.
enum { edwards_x = 3, edwards_y, edwards_z, edwards_registers = edwards_z + 5 };

/// sum = the neutral element
void edwards_clear(fp* r);
