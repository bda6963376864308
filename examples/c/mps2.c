// The platform on QEMU's mps2-an386 board, a Cortex-M4, from reset on.

#include "platform.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_BAUD_DIVIDER REGISTER(0x40004010)
#define CYCLE_COUNTER REGISTER(0x40028018)
#define COPROCESSOR_ACCESS REGISTER(0xe000ed88)

enum { CYCLES_PER_MICRO = 25, UART_FULL = 1, UART_TRANSMIT = 1, FPU_ACCESS = 0xf << 20 };

// From mps2.ld.
extern uint32_t data_start[], data_end[], data_source[], bss_start[], bss_end[], stack_top[];

int main(void);

void platform_write(const char *text, size_t length) {
  while (length--) {
    while (UART_STATE & UART_FULL) continue;
    UART_DATA = (uint8_t)*text++;
  }
}

// The counter wraps every 171 seconds, so this must be called more often than that.
uint64_t platform_micros(void) {
  static uint64_t cycles;
  cycles += CYCLE_COUNTER - (uint32_t)cycles;
  return cycles / CYCLES_PER_MICRO;
}

// Ends QEMU with a status, by semihosting.
static _Noreturn void quit(int status) {
  enum { EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };
  const uint32_t block[] = {APPLICATION_EXIT, (uint32_t)status};
  register uint32_t operation __asm__("r0") = EXIT_EXTENDED;
  register const uint32_t *parameter __asm__("r1") = block;
  for (;;) __asm__ volatile("bkpt 0xab" : "+r"(operation) : "r"(parameter) : "memory");
}

_Noreturn void on_reset(void) {
  COPROCESSOR_ACCESS |= FPU_ACCESS;
  __asm__ volatile("dsb; isb");
  for (uint32_t *to = data_start, *from = data_source; to < data_end;) *to++ = *from++;
  for (uint32_t *to = bss_start; to < bss_end;) *to++ = 0;
  UART_BAUD_DIVIDER = CYCLES_PER_MICRO * 1000000 / 115200;
  UART_CONTROL = UART_TRANSMIT;
  quit(main());
}

static void on_fault(void) {
  print("the firmware crashed\n");
  quit(70);
}

void on_systick(void) __attribute__((weak, alias("on_fault")));

static const struct {
  uint32_t *stack;
  void (*reset)(void), (*nmi)(void), (*hard_fault)(void), (*unused[11])(void), (*systick)(void);
} vectors __attribute__((section(".vectors"), used)) = {
    stack_top, on_reset, on_fault, on_fault, {0}, on_systick,
};
