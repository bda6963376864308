// What main.c needs of a computer (host.c) or of a chip (mps2.c). A chip has no C library here.

#ifndef PLATFORM_H
#define PLATFORM_H

#include <stddef.h>
#include <stdint.h>

// From package.S.
extern const uint8_t package[];
extern const uint32_t package_size;

void platform_write(const char *text, size_t length);
uint64_t platform_micros(void);

static inline void print(const char *text) {
  while (*text) platform_write(text++, 1);
}

static inline void print_integer(int32_t integer) {
  char digits[12] = "", *first = &digits[11];
  uint32_t left = integer < 0 ? -(uint32_t)integer : (uint32_t)integer;
  do *--first = (char)('0' + left % 10);
  while (left /= 10);
  if (integer < 0) *--first = '-';
  print(first);
}

#endif
