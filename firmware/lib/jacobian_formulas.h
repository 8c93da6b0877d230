#pragma once

/// The formulas of jacobian.c, which the CC1010's assembly runs too. The including file defines the steps, the
/// registers x, y, X, Y, Z, A, B and C, and FORMULA(name), which declares a table.

// clang-format off

// SLOPE: A = 3 X^2 + a Z^4. PLUS_A: A = A + a.
#if CURVE_A_IS_MINUS_3
#define SLOPE SQR(A, Z), SUB(B, X, A), ADD(A, X, A), MUL(A, A, B), ADD(B, A, A), ADD(A, A, B)
#define PLUS_A LOAD(B, CONSTANT_ONE), SUB(A, A, B), SUB(A, A, B), SUB(A, A, B)
#else
#define THRICE_X_SQUARED SQR(A, X), ADD(B, A, A), ADD(A, A, B)
#define PLUS_A LOAD(B, CONSTANT_MINUS_A), SUB(A, A, B)
#if CURVE_A_IS_ZERO
#define SLOPE THRICE_X_SQUARED
#else
#define SLOPE THRICE_X_SQUARED, SQR_TIMES(B, Z, 2), LOAD(C, CONSTANT_MINUS_A), MUL(B, B, C), SUB(A, A, B)
#endif
#endif

// Doubles y, and leaves A = 4 (x^3 + ax + b) - (2y)^2, which is zero on the curve.
FORMULA(curve_equation) = {
    ADD(y, y, y), SQR(A, x), PLUS_A, MUL(A, A, x), ADD(A, A, A), ADD(A, A, A),
    LOAD(B, CONSTANT_4B), ADD(A, A, B), SQR(B, y), SUB(A, A, B), END};

FORMULA(from_affine) = {COPY(X, x), COPY(Y, y), LOAD(Z, CONSTANT_ONE), END};

// 4 multiplications and 4 squarings where a = -3
FORMULA(twice) = {
    SLOPE, MUL(Z, Z, Y), SQR(Y, Y), MUL(B, X, Y), SQR(Y, Y),
    SQR(X, A), SUB(X, X, B), SUB(X, X, B),
    SUB(B, B, X), MUL(B, B, A), ADD(B, B, B), SUB(Y, B, Y), END};

// An addition takes 8 multiplications and 3 squarings. It starts with the addend over the sum's Z, in A and B.
FORMULA(scale_addend) = {SQR(A, Z), MUL(B, A, Z), MUL(A, A, x), MUL(B, B, y), END};
FORMULA(minus_b) = {SUB(C, B, B), SUB(B, C, B), END};
FORMULA(chord) = {
    SUB(A, A, X), SUB(B, B, Y), ADD(C, A, A), MUL(Z, Z, C), SQR(C, C), MUL(A, A, C), MUL(C, X, C),
    SQR(X, B), SUB(X, X, A), SUB(X, X, C), SUB(X, X, C),
    SUB(C, C, X), MUL(C, C, B), MUL(Y, Y, A), SUB(Y, C, Y), ADD(Y, Y, Y), END};

FORMULA(minus_y) = {SUB(C, y, y), SUB(y, C, y), END};

// With 1 / 2Z in Z
FORMULA(to_affine) = {ADD(A, Z, Z), SQR(A, A), MUL(x, X, A), MUL(A, A, Z), MUL(y, Y, A), END};

// clang-format on
