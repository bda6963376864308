// Values, scopes and pointers that are no good.

#include "harness.h"

// Every function that takes a value must give `status` for this one.
static void use_value(mote_scope_t scope, mote_val_t bad, mote_val_t object, mote_status_t status) {
  const char *text;
  const uint8_t *bytes;
  uint8_t *writable;
  char copy[8];
  void *pointer;
  size_t size;
  uint32_t word;
  mote_val_t value;
  mote_call_t started;
  CHECK(!mote_is(scope, bad, ~0u));
  GIVES(status, mote_kind(scope, bad, &word));
  GIVES(status, mote_string(scope, bad, &text, &size));
  GIVES(status, mote_bytes(scope, bad, &bytes, &size));
  GIVES(status, mote_bytes_mut(scope, bad, &writable, &size));
  GIVES(status, mote_copy_string(scope, bad, copy, sizeof copy, &size));
  GIVES(status, mote_copy_bytes(scope, bad, copy, sizeof copy, &size));
  GIVES(status, mote_length(scope, bad, &word));
  GIVES(status, mote_item(scope, bad, 0, &value));
  GIVES(status, mote_get(scope, bad, "x", &value));
  GIVES(status, mote_set(scope, bad, "x", object));
  GIVES(status, mote_set(scope, object, "x", bad));
  GIVES(status, mote_foreign(scope, bad, "File", &pointer));
  GIVES(status, mote_new_list(scope, &bad, 1, &value));
  GIVES(status, mote_retain(scope, bad, &value));
  GIVES(status, mote_release(scope, bad));
  GIVES(status, mote_throw(scope, bad));
  GIVES(status, mote_queue(scope, bad, NO_VALUES));
  GIVES(status, mote_queue(scope, object, &bad, 1));
  GIVES(status, mote_start_call(scope, bad, NO_VALUES, &started));
  GIVES(status, mote_settle(scope, (mote_promise_t){process, bad}, true, object));
}

// Every function that takes a scope must give `status` for this one.
static void use_scope(mote_scope_t scope, mote_status_t status) {
  size_t size;
  mote_val_t value;
  mote_promise_t promise;
  use_value(scope, mote_null(), mote_null(), status);
  GIVES(status, mote_process(scope, &value));
  GIVES(status, mote_this(scope, &value));
  GIVES(status, mote_argument_count(scope, &size));
  GIVES(status, mote_argument(scope, 0, &value));
  GIVES(status, mote_throw_error(scope, "x"));
  GIVES(status, mote_charge(scope, 1));
  GIVES(status, mote_new_string(scope, "x", 1, &value));
  GIVES(status, mote_new_buffer(scope, "x", 1, &value));
  GIVES(status, mote_new_object(scope, &value));
  GIVES(status, mote_new_error(scope, "x", &value));
  GIVES(status, mote_new_native(scope, "", "sum", &value));
  GIVES(status, mote_new_foreign(scope, "File", NULL, &value));
  GIVES(status, mote_new_promise(scope, &promise));
  GIVES(status, mote_global(scope, "x", &value));
  GIVES(status, mote_globals(scope, &value));
  GIVES(status, mote_pool_string_value(scope, 0, &value));
  GIVES(status, mote_loan_value(scope, 0, &value));
}

VISITOR(nothing) { return MOTE_OK; }

void use_machine(mote_vm_t *machine, mote_status_t status) {
  mote_app_t loaded;
  mote_pid_t first;
  mote_step_t step;
  mote_statistics_t statistics;
  mote_promise_t promise = {process, mote_null()};
  GIVES(status, mote_load(machine, package, package_size, &loaded));
  GIVES(status, mote_unload(machine, app));
  GIVES(status, mote_keep_alive(machine, app));
  GIVES(status, mote_first_process(machine, app, &first));
  GIVES(status, mote_step(machine, 1, &step));
  GIVES(status, mote_call(machine, app, "add", NO_VALUES, 1, NULL));
  GIVES(status, mote_finish_call(machine, (mote_call_t){process, mote_null()}, NULL));
  GIVES(status, mote_enter(machine, process, nothing, NULL));
  GIVES(status, mote_resolve(machine, promise, mote_null()));
  GIVES(status, mote_reject(machine, promise, "x"));
  GIVES(status, mote_statistics(machine, &statistics));
  GIVES(status, mote_destroy(machine));
}

static mote_scope_t old_scope;
static mote_val_t visited, retained, released;

VISITOR(make_values) {
  old_scope = scope;
  visited = string(scope, "visited");
  OK(mote_retain(scope, string(scope, "released"), &released));
  OK(mote_release(scope, released));
  // It takes the root that was released.
  OK(mote_retain(scope, string(scope, "retained"), &retained));
  OK(mote_release(scope, visited));
  SAME(text_of(scope, visited), "visited");
  return MOTE_OK;
}

VISITOR(use_old_values) {
  mote_val_t object;
  OK(mote_new_object(scope, &object));
  use_value(scope, visited, object, MOTE_ERR_STALE);
  use_value(scope, released, object, MOTE_ERR_STALE);
  use_scope(old_scope, MOTE_ERR_STALE);
  SAME(mote_error(vm), "the scope has ended");
  use_machine(vm, MOTE_ERR_BUSY);
  SAME(text_of(scope, retained), "retained");
  return MOTE_OK;
}

VISITOR(use_anothers_value) {
  mote_val_t object;
  mote_pid_t own;
  CHECK(mote_process(scope, &own) == MOTE_OK && own == *(mote_pid_t *)context && own != process);
  OK(mote_new_object(scope, &object));
  OK(mote_retain(scope, object, &object));
  use_value(scope, retained, object, MOTE_ERR_STALE);
  return MOTE_OK;
}

static void values_go_stale(void) {
  mote_app_t other;
  mote_pid_t others;
  OK(mote_enter(vm, process, make_values, NULL));
  use_scope(old_scope, MOTE_ERR_STALE);
  OK(mote_enter(vm, process, use_old_values, NULL));
  GIVES(MOTE_ERR_STALE, mote_call(vm, app, "show", &visited, 1, PLENTY, NULL));

  OK(mote_load(vm, package, package_size, &other));
  OK(mote_first_process(vm, other, &others));
  OK(mote_enter(vm, others, use_anothers_value, &others));
  OK(mote_unload(vm, other));
  GIVES(MOTE_ERR_ENDED, mote_enter(vm, others, nothing, NULL));
}

static uint64_t next_random(void) {
  static uint64_t state = 88172645463325252u;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

// Most patterns are numbers, so the shifts aim at those that look like constants and handles.
VISITOR(garbage_is_a_number_or_stale) {
  mote_val_t object, list, item;
  int stale = 0;
  OK(mote_new_object(scope, &object));
  for (int round = 0; round < 8 * 32; round++) {
    mote_val_t bits = next_random() >> round % 32;
    if (mote_is_number(bits)) {
      OK(mote_new_list(scope, &bits, 1, &list));
      CHECK(mote_item(scope, list, 0, &item) == MOTE_OK && mote_is_number(item));
    } else if (stale++ % 4 == 0) {
      use_value(scope, bits, object, MOTE_ERR_STALE);
    }
  }
  CHECK(stale > 100);
  // These are NaNs whose bits might be taken for a reference.
  for (uint64_t high = 0x7ff0; high <= 0x7fff; high++) {
    OK(mote_new_list(scope, VALUES(~(high << 48 | 0x10)), &list));
    CHECK(mote_item(scope, list, 0, &item) == MOTE_OK && item == mote_number(__builtin_nan("")));
  }
  return MOTE_OK;
}

static void garbage_is_no_process_call_or_promise(void) {
  for (int shift = 0; shift < 60; shift++) {
    uint64_t bits = next_random() >> shift;
    if (bits != process) GIVES(MOTE_ERR_ENDED, mote_enter(vm, bits, nothing, NULL));
    CHECK(mote_finish_call(vm, (mote_call_t){process, bits}, NULL) != MOTE_OK);
    CHECK(mote_resolve(vm, (mote_promise_t){process, bits}, mote_null()) != MOTE_OK);
  }
}

VISITOR(null_in_a_scope) {
  const char *text;
  size_t size;
  uint64_t words[2];
  mote_val_t value = string(scope, "text");
  GIVES(MOTE_ERR_ARGUMENT, mote_new_object(scope, NULL));
  SAME(mote_error(vm), "a pointer is NULL");
  GIVES(MOTE_ERR_ARGUMENT, mote_new_object(scope, (mote_val_t *)((uintptr_t)words + 1)));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_string(scope, NULL, 1, &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_list(scope, NULL, 1, &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_list(scope, words, SIZE_MAX / 4, &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_error(scope, NULL, &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_native(scope, NULL, "sum", &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_native(scope, "", NULL, &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_foreign(scope, NULL, NULL, &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_foreign(scope, "File", NULL, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_promise(scope, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_get(scope, value, NULL, &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_set(scope, value, NULL, value));
  GIVES(MOTE_ERR_ARGUMENT, mote_global(scope, NULL, &value));
  GIVES(MOTE_ERR_ARGUMENT, mote_string(scope, value, NULL, &size));
  GIVES(MOTE_ERR_ARGUMENT, mote_string(scope, value, &text, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_bytes(scope, value, NULL, &size));
  GIVES(MOTE_ERR_ARGUMENT, mote_bytes_mut(scope, value, NULL, &size));
  GIVES(MOTE_ERR_ARGUMENT, mote_copy_string(scope, value, NULL, 8, &size));
  GIVES(MOTE_ERR_ARGUMENT, mote_throw_error(scope, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_queue(scope, value, NULL, 1));
  GIVES(MOTE_ERR_ARGUMENT, mote_start_call(scope, value, NO_VALUES, NULL));
  return MOTE_OK;
}

static void null_is_an_error(void) {
  mote_app_t other;
  mote_val_t value;
  use_machine(NULL, MOTE_ERR_ARGUMENT);
  use_scope((mote_scope_t){0}, MOTE_ERR_ARGUMENT);
  use_scope((mote_scope_t){vm, 0}, MOTE_ERR_STALE);
  GIVES(MOTE_ERR_ARGUMENT, mote_post(NULL, 1, 1));
  GIVES(MOTE_ERR_ARGUMENT, mote_pool_number(NULL, 0, &value));
  CHECK(!mote_has_events(NULL) && !mote_pool_string(NULL, 0));
  CHECK(mote_pool_add_string(NULL, "x") == -1 && mote_pool_add_string(vm, NULL) == -1);
  CHECK(mote_pool_add_static(vm, NULL) == -1 && mote_pool_add_number(NULL, 1) == -1);
  CHECK(mote_lend_bytes(vm, NULL, 1) == -1 && mote_lend_shared(vm, NULL, 1) == -1);
  GIVES(MOTE_ERR_ARGUMENT, mote_load(vm, NULL, 1, &other));
  GIVES(MOTE_ERR_ARGUMENT, mote_load(vm, package, package_size, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_step(vm, 1, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_statistics(vm, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_first_process(vm, app, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_enter(vm, process, NULL, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_call(vm, app, NULL, NO_VALUES, 1, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_call(vm, app, "add", NULL, 1, 1, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_reject(vm, (mote_promise_t){process, 0}, NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_to_boolean(mote_boolean(true), NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_to_integer(mote_integer(1), NULL));
  GIVES(MOTE_ERR_ARGUMENT, mote_to_number(mote_integer(1), NULL));
  OK(mote_enter(vm, process, null_in_a_scope, NULL));
  CHECK(run_until_idle().state == MOTE_WAITING);
}

void test_stale(void) {
  with_machine(values_go_stale);
  with_scope(garbage_is_a_number_or_stale);
  with_machine(garbage_is_no_process_call_or_promise);
  with_machine(null_is_an_error);
}
