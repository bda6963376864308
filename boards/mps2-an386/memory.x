MEMORY
{
  FLASH   : ORIGIN = 0x00000000, LENGTH = 1M - 4
  /* The loader fills these two, for the runner. */
  SIZE    : ORIGIN = 0x000ffffc, LENGTH = 4
  PACKAGE : ORIGIN = 0x00100000, LENGTH = 3M
  /* It has room to spare, so that its use can be measured. */
  STACK   : ORIGIN = 0x20000000, LENGTH = 32K
  RAM     : ORIGIN = 0x20008000, LENGTH = 512K
  /* The runner's buffer. The device has its store at the start, where QEMU can keep it in a file. */
  BUFFER  : ORIGIN = 0x21000000, LENGTH = 16M
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
_buffer_size = ORIGIN(SIZE);
_package_start = ORIGIN(PACKAGE);
_package_end = ORIGIN(PACKAGE) + LENGTH(PACKAGE);
_buffer_start = ORIGIN(BUFFER);
_buffer_end = ORIGIN(BUFFER) + LENGTH(BUFFER);
