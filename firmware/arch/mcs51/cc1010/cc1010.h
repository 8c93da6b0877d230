#pragma once

/// What the CC1010's assembly shares. The build defines EXTENDED as 1 where the core has the extended-carry MULACC.
///
/// A function may change A, B, the flags, DPTR and R0 to R7, unless it says otherwise.

#define DPS 0x86    ///< bit 0 selects the second DPTR
#define CKCON 0x8E  ///< bits 2:0 stretch MOVX
#define MPAGE 0x92  ///< the high byte of the address for MOVX @Ri
#define EXCON 0xD5  ///< bit 0 turns XCHD into MULACC

/// EXC:sum = A B + sum + EXC, where `sum` is @r0 or @r1. Between rows, EXC is zero.
#define MULACC(sum) xchd a, sum

/// A register as a direct address, for the instructions that take no second register.
#define DIRECT(number) number

// The codes of lib/status.h
#define STATUS_OK 0
#define STATUS_NOT_ON_CURVE 1
#define STATUS_SCALAR_OUT_OF_RANGE 2
#define STATUS_OPERAND_NOT_REDUCED 4
#define STATUS_EVEN_MODULUS 5
