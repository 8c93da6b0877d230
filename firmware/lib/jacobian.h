#pragma once

/// The registers of jacobian.c, which implements mixed.h on y^2 = x^3 + ax + b.
///
/// Both points hold twice their y, which spares the doubling a halving. So the addend is (r[ec_x], r[ec_y] / 2), and
/// the sum is (X / Z^2, Y / 2Z^3).

#include "mixed.h"

/// The inversion works in Z and the three registers after it, which are scratch for every function of mixed.h.
enum { jacobian_x = ec_y + 1, jacobian_y, jacobian_z, jacobian_registers = jacobian_z + 4 };
