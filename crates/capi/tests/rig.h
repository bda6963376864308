// A device on simulated flash, with a queue of bytes each way for its link.

#ifndef RIG_H
#define RIG_H

#include "harness.h"

typedef struct {
  const uint8_t *bytes;
  uint32_t size;
} package_t;

// The test's runner builds these from counter.js, and writes them into packages.c. Each is the app
// "counter". `greedy` asks for the capabilities "digital" and "send:a".
extern const package_t version_1, version_2, greedy, not_signed, strangers;
extern const mote_public_key_t trusted_key;

typedef struct {
  uint8_t bytes[1024];
  size_t read, written;
} queue_t;

extern mote_device_config_t device;
extern mote_config_t device_board;
extern uint8_t *cells;
extern bool is_flash_broken;
extern queue_t to_device, from_device;
// Those of the module "Sensor".
extern mote_promise_t sensor_reading;
extern int open_sensors;

// Repeats a call, with steps between, while the device has more to do.
#define EVENTUALLY(status, call)                                   \
  do {                                                             \
    mote_status_t last;                                            \
    while ((last = (call)) == MOTE_ERR_UNFINISHED) step_once();    \
    check(last == (status), __FILE__, __LINE__, #call);            \
  } while (0)

#define REFUSED(why, call)              \
  do {                                  \
    EVENTUALLY(MOTE_ERR_REFUSED, call); \
    CHECK(refusal().cause == (why));    \
  } while (0)

// Runs a test on a new device, which is `vm`, and then destroys that.
void with_device(size_t page_size, size_t word_size, void (*test)(void));
// Makes the device anew from `device`, on the same flash, and gives how that went.
mote_status_t reset(void);

void step_once(void);
mote_refusal_t refusal(void);
mote_app_report_t counter_report(void);
// Begins, and feeds it all in pieces of at most `piece` bytes.
void feed(package_t package, size_t piece);
// The same, and then finishes, and runs until the device is idle.
void install(package_t package, size_t piece);

#endif
