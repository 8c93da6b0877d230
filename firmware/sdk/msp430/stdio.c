#include <msp430.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

int putchar(int character) {
  if (U0CTL & SWRST) { /* not yet set up: 8N1 at the highest rate */
    U0TCTL = SSEL1;
    U0BR0 = 3;
    U0BR1 = U0MCTL = 0;
    ME1 |= UTXE0;
    U0CTL = CHAR;
  }
  while (!(IFG1 & UTXIFG0)) continue;
  U0TXBUF = character;
  return character;
}

int puts(const char* text) { return printf("%s\n", text); }

struct Field {
  bool left, zeros, negative;
  int width;
  int longs;
};

static int put_field(const struct Field* field, const char* text, int length) {
  const int used = length + field->negative;
  int padding = field->width - used;
  for (; !field->left && !field->zeros && padding > 0; --padding) putchar(' ');
  if (field->negative) putchar('-');
  for (; !field->left && padding > 0; --padding) putchar('0');
  while (length-- > 0) putchar(*text++);
  while (padding-- > 0) putchar(' ');
  return used > field->width ? used : field->width;
}

static int put_number(struct Field* field, char conversion, va_list* arguments) {
  const bool is_signed = conversion == 'd' || conversion == 'i';
  unsigned long long value;
  if (field->longs == 0) {
    value = is_signed ? (long)va_arg(*arguments, int) : (long)va_arg(*arguments, unsigned);
  } else if (field->longs == 1) {
    value = is_signed ? (long long)va_arg(*arguments, long) : (long long)va_arg(*arguments, unsigned long);
  } else {
    value = va_arg(*arguments, unsigned long long);
  }
  field->negative = is_signed && (long long)value < 0;
  if (field->negative) value = -value;

  const bool decimal = is_signed || conversion == 'u';
  char digits[20];
  char* first = digits + sizeof digits;
  do {
    const unsigned long long rest = decimal ? value / 10 : value >> 4;
    const unsigned digit = (unsigned)value - (unsigned)rest * (decimal ? 10 : 16);
    *--first = digit < 10 ? '0' + digit : (conversion == 'X' ? 'A' : 'a') + digit - 10;
    value = rest;
  } while (value != 0);
  return put_field(field, first, digits + sizeof digits - first);
}

static const char* read_field(const char* format, struct Field* field) {
  for (; *format == '-' || *format == '0'; ++format) *(*format == '-' ? &field->left : &field->zeros) = true;
  for (; *format >= '0' && *format <= '9'; ++format) field->width = 10 * field->width + *format - '0';
  for (; *format == 'l' || *format == 'h' || *format == 'z'; ++format) field->longs += *format == 'l';
  return format;
}

int vprintf(const char* format, va_list arguments) {
  int count = 0;
  for (; *format != 0; ++format) {
    struct Field field = {0};
    const bool converts = *format == '%' && format[1] != 0;
    if (converts) format = read_field(format + 1, &field);
    if (*format == 0) break;
    if (!converts || *format == '%') {
      count += put_field(&field, format, 1);
    } else if (*format == 'c') {
      const char character = va_arg(arguments, int);
      count += put_field(&field, &character, 1);
    } else if (*format == 's') {
      const char* text = va_arg(arguments, const char*);
      count += put_field(&field, text, strlen(text));
    } else {
      count += put_number(&field, *format, &arguments);
    }
  }
  return count;
}

int printf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int count = vprintf(format, arguments);
  va_end(arguments);
  return count;
}
