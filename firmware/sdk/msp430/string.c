/* memcpy and memset are in runtime.S. */

#include <string.h>

void* memmove(void* to, const void* from, size_t count) {
  if (to <= from) return memcpy(to, from, count);
  while (count-- != 0) ((char*)to)[count] = ((const char*)from)[count];
  return to;
}

int memcmp(const void* a, const void* b, size_t count) {
  for (const unsigned char *x = a, *y = b; count-- != 0; ++x, ++y) {
    if (*x != *y) return *x - *y;
  }
  return 0;
}

size_t strlen(const char* text) {
  size_t length = 0;
  while (text[length] != 0) ++length;
  return length;
}
