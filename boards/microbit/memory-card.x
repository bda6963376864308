/* A secure chip's share of the nRF51: 96K for the firmware, and 12K of RAM with the native stack. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 96K
  /* 5 pages of journal, 123 of packages and 32 of the card's. */
  STORE : ORIGIN = 0x00018000, LENGTH = 160K
  STACK : ORIGIN = 0x20000000, LENGTH = 7K
  RAM   : ORIGIN = 0x20001c00, LENGTH = 5K
}

INCLUDE regions.x
