MEMORY
{
  FLASH   : ORIGIN = 0x00000000, LENGTH = 1M - 4
  /* The loader fills these two. */
  SIZE    : ORIGIN = 0x000ffffc, LENGTH = 4
  PACKAGE : ORIGIN = 0x00100000, LENGTH = 3M
  /* The native stack, with room to spare so that its use can be measured. */
  RAM     : ORIGIN = 0x20000000, LENGTH = 32K
  BUFFER  : ORIGIN = 0x21000000, LENGTH = 16M
}

_buffer_size = ORIGIN(SIZE);
_package_start = ORIGIN(PACKAGE);
_package_end = ORIGIN(PACKAGE) + LENGTH(PACKAGE);
_buffer_start = ORIGIN(BUFFER);
_buffer_end = ORIGIN(BUFFER) + LENGTH(BUFFER);
