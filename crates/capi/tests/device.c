// A device's apps: installing them, their lives, and mistakes.

#include "rig.h"

static int32_t count(void) {
  int32_t counted = 0;
  OK(mote_find_app(vm, "counter", &app));
  OK(mote_to_integer(call("count", NO_VALUES), &counted));
  return counted;
}

static void apps_and_data_outlast_updates_and_resets(void) {
  install(version_1, 1);
  WROTE("run 1\n");
  install(version_2, 7);
  WROTE("run 2\n");
  mote_app_report_t report = counter_report();
  CHECK(report.phase == MOTE_APP_RUNNING && report.processes == 1 && report.crashes == 0);
  CHECK(report.version[0] == 2 && report.has_previous && report.previous_version[0] == 1);
  CHECK(report.length == version_2.size && report.memory_used > 0);
  size_t most = 2 * device.flash.page_size / 4 * 3;
  CHECK(report.storage_used > 0 && report.storage_quota == (most < 1024 ? most : 1024));
  EVENTUALLY(MOTE_OK, mote_keep_app(vm, "counter"));
  CHECK(!counter_report().has_previous);

  // Enough to turn the journal of the smaller pages.
  for (int32_t expected = 3; expected <= 30; expected++) CHECK(count() == expected);
  device.settings.storage = 100;
  OK(reset());
  CHECK(counter_report().phase == MOTE_APP_STARTING);
  run_until_idle();
  WROTE("run 31\n");
  CHECK(counter_report().storage_quota == 100);

  mote_device_report_t whole;
  size_t page = device.flash.page_size;
  OK(mote_device_report(vm, &whole));
  CHECK(whole.slots == 3 && whole.flash == device.flash.size - 3 * page && whole.data == 2 * page);
  CHECK(whole.flash - whole.flash_free == (version_2.size + page - 1) / page * page);
  CHECK(whole.memory_used == counter_report().memory_used && whole.memory < MEMORY);
}

static void an_app_is_stopped_started_and_removed(void) {
  uint8_t slot = 9;
  mote_name_t name;
  feed(version_1, 5000);
  EVENTUALLY(MOTE_OK, mote_finish_install(vm, &slot));
  OK(mote_app_name(vm, slot, &name));
  SAME(name.text, "counter");
  REFUSED(MOTE_CAUSE_NO_SUCH_APP, mote_app_name(vm, slot + 1, &name));
  REFUSED(MOTE_CAUSE_NO_SUCH_APP, mote_app_name(vm, 255, &name));
  run_until_idle();
  CHECK(count() == 2);

  EVENTUALLY(MOTE_OK, mote_stop_app(vm, "counter"));
  GIVES(MOTE_ERR_STALE, mote_keep_alive(vm, app));
  GIVES(MOTE_ERR_ENDED, mote_find_app(vm, "counter", &app));
  OK(reset());
  CHECK(run_until_idle().state == MOTE_WAITING && counter_report().phase == MOTE_APP_STOPPED);
  EVENTUALLY(MOTE_OK, mote_start_app(vm, "counter"));
  run_until_idle();
  WROTE("run 1\nrun 3\n");

  EVENTUALLY(MOTE_OK, mote_remove_app(vm, "counter"));
  run_until_idle();
  CHECK(open_sensors == 0);
  REFUSED(MOTE_CAUSE_NO_SUCH_APP, mote_app_name(vm, slot, &name));
  REFUSED(MOTE_CAUSE_NO_SUCH_APP, mote_start_app(vm, "counter"));
  REFUSED(MOTE_CAUSE_NO_SUCH_APP, mote_find_app(vm, "counter", &app));
  install(version_1, 64);
  WROTE("run 1\n");
}

static void drivers_work_and_a_crash_is_kept(void) {
  mote_crash_t crash;
  install(version_2, 64);
  OK(mote_find_app(vm, "counter", &app));
  call("report", NO_VALUES);
  OK(mote_resolve(vm, sensor_reading, mote_number(21.5)));
  run_until_idle();
  OK(mote_post(vm, 7, 5));
  run_until_idle();
  WROTE("run 1\nread 21.5\nevent 5\n");
  OK(mote_last_crash(vm, "counter", &crash));
  CHECK(!crash.has_crashed && crash.text[0] == 0);

  call("report", NO_VALUES);
  OK(mote_post(vm, 7, -1));
  mote_step_t step = run_until_idle();
  CHECK(__builtin_memcmp(take_output(), "UNCAUGHT", 8) == 0);
  CHECK(step.state == MOTE_SLEEPING && counter_report().crashes == 1);
  now = step.until;
  run_until_idle();
  WROTE("run 2\n");
  GIVES(MOTE_ERR_STALE, mote_call(vm, app, "count", NO_VALUES, PLENTY, NULL));
  GIVES(MOTE_ERR_ENDED, mote_resolve(vm, sensor_reading, mote_null()));

  OK(reset());
  OK(mote_last_crash(vm, "counter", &crash));
  CHECK(crash.has_crashed && crash.version[0] == 2 && crash.cause == MOTE_CAUSE_NONE);
  SAME(crash.text, "RangeError: too cold");

  // Later firmware may lack what an app needs.
  device_board.module_count = 0;
  OK(reset());
  run_until_idle();
  OK(mote_last_crash(vm, "counter", &crash));
  CHECK(crash.cause == MOTE_CAUSE_MISSING_NATIVE);
}

static void refuses(package_t package, mote_cause_t cause, uint32_t figure) {
  feed(package, 100);
  REFUSED(cause, mote_finish_install(vm, NULL));
  CHECK(refusal().figure == figure);
}

static void a_refusal_says_why_and_changes_nothing(void) {
  size_t taken;
  CHECK(refusal().cause == MOTE_CAUSE_NONE);
  REFUSED(MOTE_CAUSE_INTERRUPTED, mote_feed(vm, "x", 1, &taken));
  install(version_2, 100);
  WROTE("run 1\n");

  refuses(not_signed, MOTE_CAUSE_UNSIGNED, 0);
  SAME(mote_error(vm), "it is not signed");
  refuses(strangers, MOTE_CAUSE_UNTRUSTED, 0);
  refuses(greedy, MOTE_CAUSE_FORBIDDEN, 1);
  refuses(version_1, MOTE_CAUSE_OLDER, 0);
  refuses((package_t){(const uint8_t *)"nonsense", 8}, MOTE_CAUSE_MALFORMED, 0);
  uint8_t *altered = borrow(version_2.size);
  __builtin_memcpy(altered, version_2.bytes, version_2.size);
  altered[version_2.size / 2] ^= 1;
  refuses((package_t){altered, version_2.size}, MOTE_CAUSE_ALTERED, 0);
  give_back(altered);

  size_t room = device.flash.size - 3 * device.flash.page_size;
  REFUSED(MOTE_CAUSE_TOO_LARGE, mote_begin_install(vm, UINT32_MAX));
  CHECK(refusal().figure == room);
  REFUSED(MOTE_CAUSE_FLASH_FULL, mote_begin_install(vm, room));
  OK(mote_begin_install(vm, 4));
  REFUSED(MOTE_CAUSE_INTERRUPTED, mote_finish_install(vm, NULL));
  OK(mote_begin_install(vm, 4));
  REFUSED(MOTE_CAUSE_INTERRUPTED, mote_feed(vm, "12345", 5, &taken));
  is_flash_broken = true;
  OK(mote_begin_install(vm, 4));
  REFUSED(MOTE_CAUSE_FLASH_FAILED, mote_feed(vm, "1234", 4, &taken));
  is_flash_broken = false;
  CHECK(count() == 2 && !counter_report().has_previous);
}

// Makes the device with one change, which it then undoes.
#define RESET_GIVES(status, change)           \
  do {                                        \
    const mote_device_config_t good = device; \
    change;                                   \
    GIVES(status, reset());                   \
    device = good;                            \
  } while (0)

static void a_bad_configuration_is_an_error(void) {
  install(version_1, 64);
  WROTE("run 1\n");
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.flash.mapped = NULL);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.flash.size--);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.flash.page_size = 128);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.flash.page_size = 768);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.flash.word_size = 0);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.flash.word_size = 64);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.flash.write = NULL);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.flash.erase = NULL);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.port.give = NULL);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.settings.trusted_keys = NULL);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.settings.trusted_key_count = 0);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.settings.is_open = true);
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.settings.capabilities = "\xff");
  RESET_GIVES(MOTE_ERR_ARGUMENT, device.settings.apps = 17);
  RESET_GIVES(MOTE_ERR_INCOMPATIBLE, device.flash.page_size *= 2);
  RESET_GIVES(MOTE_ERR_INCOMPATIBLE, device.flash.word_size *= 2);
  RESET_GIVES(MOTE_ERR_INCOMPATIBLE, device.flash.size = device.flash.page_size);
  RESET_GIVES(MOTE_ERR_MEMORY, device.settings.log_bytes = MEMORY);
  GIVES(MOTE_ERR_ARGUMENT, mote_create_device(cells, 8192, &device_board, &device, &vm));

  for (size_t size = 1; size < 6000; size += 499) {
    uint8_t small[6000];
    mote_vm_t *made;
    mote_status_t status = mote_create_device(small, size, &device_board, &device, &made);
    CHECK(status == MOTE_ERR_MEMORY || (size > 2000 && status == MOTE_OK));
    GIVES(MOTE_ERR_ARGUMENT, mote_create_device(small, size, &device_board, NULL, &made));
    GIVES(MOTE_ERR_ARGUMENT, mote_create_device(small, size, NULL, &device, &made));
    GIVES(MOTE_ERR_ARGUMENT, mote_create_device(small, size, &device_board, &device, NULL));
  }
  OK(reset());
  run_until_idle();
  WROTE("run 2\n");
}

// Every function of a device must give `status` for this machine.
static void use_device(mote_vm_t *machine, mote_status_t status) {
  GIVES(status, mote_begin_install(machine, 1));
  GIVES(status, mote_feed(machine, "x", 1, &(size_t){0}));
  GIVES(status, mote_finish_install(machine, NULL));
  GIVES(status, mote_start_app(machine, "counter"));
  GIVES(status, mote_stop_app(machine, "counter"));
  GIVES(status, mote_remove_app(machine, "counter"));
  GIVES(status, mote_keep_app(machine, "counter"));
  GIVES(status, mote_find_app(machine, "counter", &(mote_app_t){0}));
  GIVES(status, mote_app_name(machine, 0, &(mote_name_t){0}));
  GIVES(status, mote_app_report(machine, "counter", &(mote_app_report_t){0}));
  GIVES(status, mote_last_crash(machine, "counter", &(mote_crash_t){0}));
  GIVES(status, mote_last_refusal(machine, &(mote_refusal_t){0}));
  GIVES(status, mote_device_report(machine, &(mote_device_report_t){0}));
  GIVES(status, mote_serve_link(machine, &(bool){0}));
}

static void a_plain_machine_is_no_device(void) { use_device(vm, MOTE_ERR_TYPE); }

VISITOR(use_from_a_visit) {
  use_device(vm, MOTE_ERR_BUSY);
  use_machine(vm, MOTE_ERR_BUSY);
  CHECK(mote_is(scope, global(scope, "sensor"), MOTE_KIND_FOREIGN));
  return MOTE_OK;
}

static void misuse_is_an_error(void) {
  size_t taken;
  uint64_t aligned[40];
  void *misaligned = (uint8_t *)aligned + 1;
  install(version_1, 64);
  WROTE("run 1\n");
  GIVES(MOTE_ERR_STALE, mote_keep_alive(vm, 0));
  OK(mote_find_app(vm, "counter", &app));
  OK(mote_first_process(vm, app, &process));
  OK(mote_enter(vm, process, use_from_a_visit, NULL));
  GIVES(MOTE_ERR_TYPE, mote_load(vm, package, package_size, &app));
  GIVES(MOTE_ERR_TYPE, mote_unload(vm, app));

  OK(mote_begin_install(vm, 4));
  GIVES(MOTE_ERR_ARGUMENT, mote_feed(vm, NULL, 1, &taken));
  GIVES(MOTE_ERR_ARGUMENT, mote_feed(vm, "x", 1, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_feed(vm, "x", 1, misaligned));
  GIVES(MOTE_ERR_ARGUMENT, mote_feed(vm, cells + 100, 1, &taken));
  CHECK(mote_feed(vm, NULL, 0, &taken) == MOTE_OK && taken == 0);
  GIVES(MOTE_ERR_ARGUMENT, mote_stop_app(vm, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_find_app(vm, "counter", NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_app_name(vm, 0, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_app_report(vm, "counter", misaligned));
  GIVES(MOTE_ERR_ARGUMENT, mote_last_crash(vm, "counter", misaligned));
  GIVES(MOTE_ERR_ARGUMENT, mote_last_refusal(vm, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_device_report(vm, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_serve_link(vm, NULL));
  use_device(NULL, MOTE_ERR_ARGUMENT);

  RESET_GIVES(MOTE_OK, device.port = (mote_port_t){0});
  GIVES(MOTE_ERR_TYPE, mote_serve_link(vm, &(bool){0}));
  OK(mote_destroy(vm));
  use_device(vm, MOTE_ERR_STALE);
  use_machine(vm, MOTE_ERR_STALE);
  vm = NULL;
}

void test_device(void) {
  with_device(256, 1, apps_and_data_outlast_updates_and_resets);
  with_device(4096, 32, apps_and_data_outlast_updates_and_resets);
  with_device(2048, 8, an_app_is_stopped_started_and_removed);
  with_device(512, 16, drivers_work_and_a_crash_is_kept);
  with_device(1024, 4, a_refusal_says_why_and_changes_nothing);
  with_device(1024, 4, a_bad_configuration_is_an_error);
  with_device(1024, 2, misuse_is_an_error);
  with_machine(a_plain_machine_is_no_device);
}
