// The link, with this file as the computer. crates/link describes the bytes.

#include "rig.h"

enum { HELLO = 0, PIECE = 6, FINISH = 7, BEGIN = 8, STOP = 10 };
enum { END = 0xc0, ESCAPE = 0xdb, ESCAPED_END = 0xdc, ESCAPED_ESCAPE = 0xdd };
enum { HEADER = 8, TAIL = 16, NOT_GREETED = 3, UNPROVEN = 4 };

static uint8_t reply[320];

static void put(uint8_t byte) { to_device.bytes[to_device.written++] = byte; }

// Gives the running CRC-32.
static uint32_t put_escaped(const void *data, size_t length, uint32_t sum) {
  for (const uint8_t *byte = data; length--; byte++) {
    if (*byte == END || *byte == ESCAPE) put(ESCAPE);
    put(*byte == END ? ESCAPED_END : *byte == ESCAPE ? ESCAPED_ESCAPE : *byte);
    sum ^= *byte;
    for (int bit = 0; bit < 8; bit++) sum = sum >> 1 ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return sum;
}

// Gives the reply's status, which is zero or a cause.
static uint8_t ask(uint8_t command, uint32_t argument, const void *data, size_t length) {
  static uint16_t sequence;
  uint32_t header[] = {++sequence | (uint32_t)command << 16, argument};
  to_device.read = to_device.written = from_device.written = 0;
  put(END);
  uint32_t sum = ~put_escaped(data, length, put_escaped(header, HEADER, UINT32_MAX));
  put_escaped(&sum, sizeof sum, 0);
  put(END);

  for (bool is_busy = true; is_busy; step_once()) {
    is_busy = false;
    OK(mote_serve_link(vm, &is_busy));
  }
  size_t size = 0;
  for (size_t at = 1; at + 1 < from_device.written; at++) {
    uint8_t byte = from_device.bytes[at];
    reply[size++] = byte != ESCAPE ? byte : from_device.bytes[++at] == ESCAPED_END ? END : ESCAPE;
  }
  CHECK(size >= HEADER + sizeof sum && (reply[0] | reply[1] << 8) == sequence);
  return reply[3];
}

static void begin(package_t package) {
  CHECK(ask(BEGIN, package.size, package.bytes + package.size - TAIL, TAIL) == 0);
}

static void an_open_device_obeys(void) {
  device.settings = (mote_settings_t){.is_open = true};
  OK(reset());
  CHECK(ask(STOP, 0, "counter", 7) == NOT_GREETED);
  CHECK(ask(HELLO, 0, NULL, 0) == 0 && reply[HEADER + 1] == true);

  // The link's install displaces the firmware's, which then cannot spoil it.
  OK(mote_begin_install(vm, 100));
  begin(not_signed);
  REFUSED(MOTE_CAUSE_INTERRUPTED, mote_feed(vm, "x", 1, &(size_t){0}));
  REFUSED(MOTE_CAUSE_INTERRUPTED, mote_finish_install(vm, NULL));
  for (uint32_t done = 0; done < not_signed.size; done += 200) {
    uint32_t left = not_signed.size - done;
    CHECK(ask(PIECE, done, not_signed.bytes + done, left < 200 ? left : 200) == 0);
  }
  CHECK(ask(FINISH, 0, NULL, 0) == 0);
  run_until_idle();
  WROTE("run 1\n");

  OK(mote_find_app(vm, "counter", &app));
  CHECK(ask(STOP, 0, "counter", 7) == 0 && counter_report().phase == MOTE_APP_STOPPED);
  GIVES(MOTE_ERR_STALE, mote_keep_alive(vm, app));

  begin(not_signed);
  OK(mote_begin_install(vm, 100));
  CHECK(ask(PIECE, 0, "x", 1) == MOTE_CAUSE_INTERRUPTED);
}

static void a_device_with_keys_demands_proof(void) {
  install(version_1, 64);
  WROTE("run 1\n");
  CHECK(ask(HELLO, 0, NULL, 0) == 0 && reply[HEADER + 1] == false);
  CHECK(ask(STOP, 0, "counter", 7) == UNPROVEN && counter_report().phase == MOTE_APP_RUNNING);
}

void test_link(void) {
  with_device(1024, 4, an_open_device_obeys);
  with_device(1024, 4, a_device_with_keys_demands_proof);
}
