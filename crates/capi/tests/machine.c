// Making a machine, loading packages, and stepping.

#include "harness.h"

static void any_alignment_will_do(void) {
  for (size_t offset = 0; offset < 8; offset += 3) {
    uint8_t *buffer = borrow(offset + 16001);
    OK(mote_create(buffer + offset, 16001, &config, &vm));
    CHECK((uint8_t *)vm == buffer + (offset ? 8 : 0));
    OK(mote_load(vm, package, package_size, &app));
    CHECK(call("add", VALUES(mote_integer(2), mote_integer(3))) == mote_integer(5));
    OK(mote_destroy(vm));
    vm = NULL;
    give_back(buffer);
  }
}

static void a_small_buffer_is_an_error(void) {
  size_t overhead = mote_overhead(&config), made = 0;
  for (size_t size = 1; size < overhead + 600; size += 13) {
    void *buffer = borrow(size);
    mote_vm_t *small = NULL;
    mote_status_t status = mote_create(buffer, size, &config, &small);
    CHECK(status == MOTE_OK ? size > overhead : status == MOTE_ERR_MEMORY && !small);
    if (status == MOTE_OK && made++ == 0) {
      mote_statistics_t statistics;
      OK(mote_statistics(small, &statistics));
      CHECK(size - overhead - statistics.bytes_in_use < 13);
      GIVES(MOTE_ERR_MEMORY, mote_load(small, package, package_size, &app));
    }
    if (small) OK(mote_destroy(small));
    give_back(buffer);
  }
  CHECK(made > 0);
}

static mote_status_t create_with(mote_config_t changed) {
  static uint64_t buffer[1024];
  mote_vm_t *made;
  return mote_create(buffer, sizeof buffer, &changed, &made);
}

static void a_bad_configuration_is_an_error(void) {
  static const mote_native_t no_function[] = {{"f", NULL}};
  const mote_native_t no_name[] = {{NULL, global_module.functions[0].call}};
  const mote_module_t bad[] = {
      {.name = NULL},
      {.name = "\xff"},
      {.name = "m", .function_count = 1},
      {.name = "m", .functions = no_function, .function_count = 1},
      {.name = "m", .functions = no_name, .function_count = 1},
      {.name = "m", .functions = no_name, .function_count = MOTE_MOST_NAMES + 1},
  };
  mote_board_t board = config.board;
  for (size_t at = 0; at < MOTE_COUNT(bad); at++) {
    GIVES(MOTE_ERR_ARGUMENT,
          create_with((mote_config_t){.board = board, .modules = &bad[at], .module_count = 1}));
  }
  GIVES(MOTE_ERR_ARGUMENT, create_with((mote_config_t){.board = board, .module_count = 1}));
  GIVES(MOTE_ERR_ARGUMENT, create_with((mote_config_t){.board = {.write = board.write}}));
  GIVES(MOTE_ERR_ARGUMENT,
        create_with((mote_config_t){.board = board, .pools.strings = MOTE_MOST_STRINGS + 1}));
  GIVES(MOTE_ERR_ARGUMENT,
        create_with((mote_config_t){.board = board, .pools.loans = MOTE_MOST_LOANS + 1}));
  GIVES(MOTE_ERR_MEMORY, create_with((mote_config_t){.board = board, .pools.numbers = 65535}));
  OK(create_with((mote_config_t){.board = board}));

  uint64_t buffer[1];
  GIVES(MOTE_ERR_ARGUMENT, mote_create(NULL, MEMORY, &config, &vm));
  GIVES(MOTE_ERR_ARGUMENT, mote_create(buffer, sizeof buffer, NULL, &vm));
  GIVES(MOTE_ERR_ARGUMENT, mote_create(buffer, sizeof buffer, &config, NULL));
  CHECK(mote_overhead(NULL) == 0);
}

static void a_missing_module_is_named_and_a_destroyed_machine_is_stale(void) {
  void *buffer = borrow(MEMORY);
  mote_config_t fewer = {
      .board = config.board, .user = &now, .modules = &file_module, .module_count = 1};
  OK(mote_create(buffer, MEMORY, &fewer, &vm));
  SAME(mote_error(vm), "");
  GIVES(MOTE_ERR_REFUSED, mote_load(vm, package, package_size, &app));
  SAME(mote_error(vm),
       "the package was refused: it needs a native module that this runtime lacks: driver");
  CHECK(mote_pool_add_string(vm, "a") == -1 && mote_pool_add_number(vm, 1) == -1);

  mote_step_t step;
  OK(mote_destroy(vm));
  GIVES(MOTE_ERR_STALE, mote_destroy(vm));
  GIVES(MOTE_ERR_STALE, mote_step(vm, 1, &step));
  GIVES(MOTE_ERR_STALE, mote_post(vm, 1, 1));
  SAME(mote_error(vm), "there is no machine");
  vm = NULL;
  give_back(buffer);
}

static void packages_come_and_go(void) {
  mote_statistics_t before, after;
  mote_app_t other;
  mote_pid_t first;
  uint8_t *copy = borrow(package_size);
  __builtin_memcpy(copy, package, package_size);
  GIVES(MOTE_ERR_REFUSED, mote_load(vm, copy, package_size - 1, &other));
  SAME(mote_error(vm), "the package was refused: it is truncated");
  GIVES(MOTE_ERR_REFUSED, mote_load(vm, NULL, 0, &other));

  OK(mote_load(vm, copy, package_size, &other));
  mote_step_t step = run_until_idle();
  CHECK(step.state == MOTE_FINISHED && step.app == other && other != app);
  GIVES(MOTE_ERR_ENDED, mote_first_process(vm, other, &first));
  GIVES(MOTE_ERR_ENDED, mote_keep_alive(vm, other));
  GIVES(MOTE_ERR_ENDED, mote_call(vm, other, "add", NO_VALUES, PLENTY, NULL));
  OK(mote_unload(vm, other));
  run_until_idle();

  OK(mote_load(vm, copy, package_size, &other));
  GIVES(MOTE_ERR_UNFINISHED, mote_call(vm, other, "spin", NO_VALUES, 5000, NULL));
  OK(mote_statistics(vm, &before));
  OK(mote_unload(vm, other));
  give_back(copy);
  CHECK(run_until_idle().state == MOTE_WAITING);
  OK(mote_statistics(vm, &after));
  CHECK(before.processes == 2 && after.processes == 1 && after.reductions >= 5000);
  CHECK(after.bytes_in_use < before.bytes_in_use && after.peak_bytes >= before.bytes_in_use);

  GIVES(MOTE_ERR_STALE, mote_unload(vm, other));
  GIVES(MOTE_ERR_STALE, mote_unload(vm, 255));
  GIVES(MOTE_ERR_STALE, mote_call(vm, other, "add", NO_VALUES, PLENTY, NULL));
  SAME(mote_error(vm), "the app is not loaded");
}

static void there_is_room_for_sixteen_apps(void) {
  mote_app_t other;
  for (int count = 1; count < 16; count++) OK(mote_load(vm, package, package_size, &other));
  GIVES(MOTE_ERR_FULL, mote_load(vm, package, package_size, &other));
}

static void a_failure_is_reported(void) {
  GIVES(MOTE_ERR_ENDED, mote_call(vm, app, "quit", NO_VALUES, PLENTY, NULL));
  SAME(mote_error(vm), "the process has ended: enough");
  mote_step_t step = run_until_idle();
  CHECK(step.state == MOTE_FAILED && step.app == app);
  SAME(mote_error(vm), "enough");
}

static void a_leak_ends_the_process(void) {
  GIVES(MOTE_ERR_ENDED, mote_call(vm, app, "leak", NO_VALUES, PLENTY, NULL));
  SAME(mote_error(vm), "the process has ended: out of memory");
}

static double first_random;

static void the_board_is_used(void) {
  call("show", VALUES(mote_integer(1)));
  call("complain", VALUES(mote_null()));
  WROTE("1\nNULL\n");
  now = 5000;
  CHECK(call("now", NO_VALUES) == mote_integer(5));
  OK(mote_to_number(call("random", NO_VALUES), &first_random));
}

static int64_t on_unix_millis(void *user) { return 1700000000000; }

static void the_calendar_is_used(void) {
  CHECK(call("now", NO_VALUES) == mote_number(1700000000000.0));
  CHECK(call("random", NO_VALUES) != mote_number(first_random));
}

void test_machine(void) {
  any_alignment_will_do();
  a_small_buffer_is_an_error();
  a_bad_configuration_is_an_error();
  a_missing_module_is_named_and_a_destroyed_machine_is_stale();
  with_machine(packages_come_and_go);
  with_machine(there_is_room_for_sixteen_apps);
  with_machine(a_failure_is_reported);
  if (!config.stress) with_machine(a_leak_ends_the_process);
  with_machine(the_board_is_used);
  config.board.unix_millis = on_unix_millis;
  with_machine(the_calendar_is_used);
  config.board.unix_millis = NULL;
}
