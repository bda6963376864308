// Gives examples/embed/app.js two natives, and calls two of its functions. docs/c-api.md says how
// to build it.

#include "mote.h"
#include "platform.h"

static mote_status_t led_set(mote_scope_t scope, void *user, const mote_val_t *args,
                             mote_val_t *result) {
  bool on;
  mote_status_t status = mote_to_boolean(args[0], &on);
  if (status == MOTE_OK) print(on ? "led: true\n" : "led: false\n");
  return status;
}

static mote_status_t greet(mote_scope_t scope, void *user, const mote_val_t *args,
                           mote_val_t *result) {
  char name[32];
  mote_status_t status = mote_copy_string(scope, args[0], name, sizeof name, NULL);
  if (status != MOTE_OK) return status;
  print("Hello, ");
  print(name);
  print("!\n");
  return MOTE_OK;
}

static const mote_native_t led[] = {{"set", led_set}};
static const mote_native_t globals[] = {{"greet", greet}};
static const mote_module_t modules[] = {
    {.name = "led", .functions = led, .function_count = MOTE_COUNT(led)},
    {.name = "", .functions = globals, .function_count = MOTE_COUNT(globals)},
};

static void on_write(void *user, mote_stream_t stream, const char *text, size_t length) {
  platform_write(text, length);
}

static uint64_t on_micros(void *user) { return platform_micros(); }

// Real firmware would read a source of noise.
static uint32_t on_entropy(void *user) { return (uint32_t)platform_micros(); }

static const mote_config_t config = {
    .board = {.write = on_write, .micros = on_micros, .entropy = on_entropy},
    .modules = modules,
    .module_count = MOTE_COUNT(modules),
};

static void print_error(const mote_vm_t *vm) {
  print(mote_error(vm));
  print("\n");
}

int main(void) {
  enum { REDUCTIONS = 10000 };
  static uint8_t buffer[6144];
  mote_vm_t *vm;
  if (mote_create(buffer, sizeof buffer, &config, &vm) != MOTE_OK) return 1;

  mote_app_t app;
  mote_val_t args[] = {mote_integer(2), mote_integer(3)}, result;
  int32_t sum;
  if (mote_load(vm, package, package_size, &app) != MOTE_OK ||
      mote_call(vm, app, "add", args, MOTE_COUNT(args), REDUCTIONS, &result) != MOTE_OK ||
      mote_to_integer(result, &sum) != MOTE_OK) {
    print_error(vm);
    return 1;
  }
  print("add(2, 3) = ");
  print_integer(sum);
  print("\n");

  if (mote_call(vm, app, "fail", NULL, 0, REDUCTIONS, NULL) == MOTE_ERR_THREW) {
    print("fail() threw ");
    print_error(vm);
  }
  return mote_destroy(vm);
}
