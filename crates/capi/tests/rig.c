#include "rig.h"

enum { FLASH = 24 * 1024 };

mote_device_config_t device;
mote_config_t device_board;
uint8_t *cells;
bool is_flash_broken;
queue_t to_device, from_device;
mote_promise_t sensor_reading;
int open_sensors;

static void *buffer;

// Every function that the device calls back must find the way in barred.
static void check_callback(void *user) {
  CHECK(user == &now);
  GIVES(MOTE_ERR_BUSY, mote_step(vm, 1, &(mote_step_t){0}));
  GIVES(MOTE_ERR_BUSY, mote_remove_app(vm, "counter"));
}

static bool on_flash_write(void *user, uint32_t offset, const uint8_t *bytes, size_t length) {
  check_callback(user);
  CHECK((offset | length) % device.flash.word_size == 0 && offset + length <= FLASH);
  CHECK(length <= 32 && (uintptr_t)bytes % 4 == 0);
  if (is_flash_broken) return false;
  for (size_t at = 0; at < length; at++) {
    CHECK(cells[offset + at] == 0xff);
    cells[offset + at] = bytes[at];
  }
  return true;
}

static bool on_flash_erase(void *user, uint32_t offset) {
  check_callback(user);
  CHECK(offset % device.flash.page_size == 0 && offset < FLASH);
  if (!is_flash_broken) __builtin_memset(cells + offset, 0xff, device.flash.page_size);
  return !is_flash_broken;
}

static bool on_take(void *user, uint8_t *byte) {
  check_callback(user);
  if (to_device.read == to_device.written) return false;
  *byte = to_device.bytes[to_device.read++];
  return true;
}

// It has room for only every other byte.
static bool on_give(void *user, uint8_t byte) {
  static bool has_room;
  check_callback(user);
  has_room = !has_room && from_device.written < sizeof from_device.bytes;
  if (has_room) from_device.bytes[from_device.written++] = byte;
  return has_room;
}

NATIVE(sensor_open) {
  check_callback(user);
  open_sensors++;
  return mote_new_foreign(scope, "Sensor", &open_sensors, result);
}

NATIVE(sensor_read) {
  OK(mote_new_promise(scope, &sensor_reading));
  *result = sensor_reading.value;
  return MOTE_OK;
}

static void sensor_close(void *user, void *count) { --*(int *)count; }

static const mote_native_t functions[] = {{"open", sensor_open}, {"read", sensor_read}};
static const mote_module_t sensor = {"Sensor", functions, MOTE_COUNT(functions), sensor_close};

static void destroy(void) {
  if (vm) OK(mote_destroy(vm));
  vm = NULL;
  CHECK(open_sensors == 0);
}

mote_status_t reset(void) {
  destroy();
  return mote_create_device(buffer, MEMORY, &device_board, &device, &vm);
}

void with_device(size_t page_size, size_t word_size, void (*test)(void)) {
  buffer = borrow(MEMORY), cells = borrow(FLASH);
  __builtin_memset(cells, 0x5a, FLASH);
  now = 0, is_flash_broken = false;
  device_board = config;
  device_board.modules = &sensor, device_board.module_count = 1;
  device = (mote_device_config_t){
      .flash = {cells, FLASH, page_size, word_size, on_flash_write, on_flash_erase},
      .settings = {&trusted_key, 1, .capabilities = "digital", .apps = 3, .journal_pages = 3},
      .port = {on_take, on_give},
  };
  OK(reset());
  test();
  WROTE("");
  destroy();
  give_back(cells), give_back(buffer);
}

void step_once(void) { OK(mote_step(vm, 1000, &(mote_step_t){0})); }

mote_refusal_t refusal(void) {
  mote_refusal_t last = {0};
  OK(mote_last_refusal(vm, &last));
  return last;
}

mote_app_report_t counter_report(void) {
  mote_app_report_t report = {0};
  EVENTUALLY(MOTE_OK, mote_app_report(vm, "counter", &report));
  return report;
}

void feed(package_t package, size_t piece) {
  EVENTUALLY(MOTE_OK, mote_begin_install(vm, package.size));
  for (size_t done = 0, taken; done < package.size; done += taken) {
    size_t length = package.size - done < piece ? package.size - done : piece;
    taken = length;
    OK(mote_feed(vm, package.bytes + done, length, &taken));
    CHECK(taken >= 1 && taken <= length);
  }
}

void install(package_t package, size_t piece) {
  feed(package, piece);
  EVENTUALLY(MOTE_OK, mote_finish_install(vm, NULL));
  run_until_idle();
}
