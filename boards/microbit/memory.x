MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 219K
  /* 5 pages of journal and 32 of packages. Later firmware must start it at the same address. */
  STORE : ORIGIN = 0x00036c00, LENGTH = 37K
  /* It lies lowest, so that an overflow is a fault and spoils nothing. */
  STACK : ORIGIN = 0x20000000, LENGTH = 7K
  RAM   : ORIGIN = 0x20001c00, LENGTH = 9K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
_store_start = ORIGIN(STORE);
_store_end = ORIGIN(STORE) + LENGTH(STORE);
/* The buffer is all the RAM that the statics leave. */
_buffer_start = ALIGN(__sheap, 8);
_buffer_end = ORIGIN(RAM) + LENGTH(RAM);
