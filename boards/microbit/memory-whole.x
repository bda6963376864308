MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 219K
  /* 5 pages of journal and 32 of packages. Later firmware must start it at the same address. */
  STORE : ORIGIN = 0x00036c00, LENGTH = 37K
  /* It lies lowest, so that an overflow is a fault and spoils nothing. */
  STACK : ORIGIN = 0x20000000, LENGTH = 7K
  RAM   : ORIGIN = 0x20001c00, LENGTH = 9K
}

INCLUDE regions.x
