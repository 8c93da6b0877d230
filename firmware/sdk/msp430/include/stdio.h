/* Standard output, on USART0. */

#pragma once

#include <stdarg.h>
#include <stddef.h>

int putchar(int character);
int puts(const char* text);

/* Conversions c, s, d, i, u, x, X and p; flags 0 and -; a width; lengths h, hh, l, ll and z. */
__attribute__((format(printf, 1, 2))) int printf(const char* format, ...);
int vprintf(const char* format, va_list arguments);
