// The platform on a computer.

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <time.h>

#include "platform.h"

void platform_write(const char *text, size_t length) { fwrite(text, 1, length, stdout); }

uint64_t platform_micros(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}
