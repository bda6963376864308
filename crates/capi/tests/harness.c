#include "harness.h"

mote_vm_t *vm;
mote_app_t app;
mote_pid_t process;
uint64_t now;

static int32_t failures;
static char output[1024];
static size_t output_length;

static void fail(const char *file, int line, const char *what) {
  failures++;
  print(file), print(":"), print_integer(line), print(": "), print(what), print("\n");
}

void check(bool is_met, const char *file, int line, const char *what) {
  if (is_met) return;
  fail(file, line, what);
  print("  the latest error: "), print(mote_error(vm)), print("\n");
}

void check_text(const char *actual, const char *expected, const char *file, int line) {
  size_t at = 0;
  while (actual && actual[at] && actual[at] == expected[at]) at++;
  if (!actual || actual[at] != expected[at]) fail(file, line, actual ? actual : "NULL");
}

const char *take_output(void) {
  output[output_length] = 0;
  output_length = 0;
  return output;
}

#if __STDC_HOSTED__
#include <stdlib.h>
void *borrow(size_t size) { return malloc(size); }
void give_back(void *bytes) { free(bytes); }
#else
static _Alignas(8) uint8_t spare[192 * 1024];
static size_t spare_used, borrowed;

void *borrow(size_t size) {
  void *bytes = spare + spare_used;
  borrowed++;
  spare_used += (size + 7) / 8 * 8;
  CHECK(spare_used <= sizeof spare);
  return bytes;
}

void give_back(void *bytes) {
  if (--borrowed == 0) spare_used = 0;
}
#endif

// Errors are told apart by their case.
static void on_write(void *user, mote_stream_t stream, const char *text, size_t length) {
  CHECK(user == &now);
  for (; length-- && output_length < sizeof output - 1; text++) {
    bool is_raised = stream == MOTE_STREAM_ERRORS && *text >= 'a' && *text <= 'z';
    output[output_length++] = is_raised ? (char)(*text - 'a' + 'A') : *text;
  }
}

static uint64_t on_micros(void *user) { return *(uint64_t *)user; }

static uint32_t on_entropy(void *user) { return (uint32_t)now + 1; }

mote_config_t config = {
    .board = {.write = on_write, .micros = on_micros, .entropy = on_entropy},
    .user = &now,
    .pools = {.strings = 5, .text_bytes = 24, .numbers = 4, .loans = 3},
};

void with_machine(void (*test)(void)) {
  void *buffer = borrow(MEMORY);
  now = 0;
  OK(mote_create(buffer, MEMORY, &config, &vm));
  OK(mote_load(vm, package, package_size, &app));
  OK(mote_keep_alive(vm, app));
  OK(mote_first_process(vm, app, &process));
  CHECK(run_until_idle().state == MOTE_WAITING);
  test();
  WROTE("");
  OK(mote_destroy(vm));
  vm = NULL;
  give_back(buffer);
}

static mote_visitor_t visitor;

static void visit(void) { OK(mote_enter(vm, process, visitor, NULL)); }

void with_scope(mote_visitor_t test) {
  visitor = test;
  with_machine(visit);
}

mote_val_t call(const char *name, const mote_val_t *args, size_t count) {
  mote_val_t result = mote_null();
  check(mote_call(vm, app, name, args, count, PLENTY, &result) == MOTE_OK, "call", 0, name);
  return result;
}

mote_step_t run_until_idle(void) {
  mote_step_t step;
  do {
    step.state = MOTE_FAILED;
    OK(mote_step(vm, 1000, &step));
  } while (step.state == MOTE_READY);
  return step;
}

mote_val_t string(mote_scope_t scope, const char *text) {
  mote_val_t value = mote_null();
  OK(mote_new_string(scope, text, __builtin_strlen(text), &value));
  return value;
}

mote_val_t global(mote_scope_t scope, const char *name) {
  mote_val_t value = mote_null();
  OK(mote_global(scope, name, &value));
  return value;
}

mote_val_t sample(mote_scope_t scope, const char *name) {
  mote_val_t value = mote_null();
  OK(mote_get(scope, global(scope, "samples"), name, &value));
  return value;
}

const char *text_of(mote_scope_t scope, mote_val_t string) {
  static char text[64];
  return mote_copy_string(scope, string, text, sizeof text, NULL) == MOTE_OK ? text : NULL;
}

int main(void) {
  const mote_module_t modules[] = {global_module, file_module, driver_module};
  config.modules = modules;
  config.module_count = MOTE_COUNT(modules);
  for (int is_stressed = 0; is_stressed <= 1 && failures == 0; is_stressed++) {
    config.stress = is_stressed;
    test_machine(), test_values(), test_calls(), test_stale(), test_natives();
    test_foreign(), test_drivers(), test_events(), test_pools(), test_device(), test_link();
    print(failures ? "failed" : "passed"), print(is_stressed ? " under stress\n" : "\n");
  }
  return failures != 0;
}
