// What the tests of the header share. They run on a computer, and on a chip with no C library.

#ifndef HARNESS_H
#define HARNESS_H

#include "mote.h"
#include "platform.h"

enum { PLENTY = 1000000, MEMORY = 48 * 1024 };

#define CHECK(condition) check((condition), __FILE__, __LINE__, #condition)
#define GIVES(status, call) CHECK((call) == (status))
#define OK(call) GIVES(MOTE_OK, call)
#define SAME(actual, expected) check_text((actual), (expected), __FILE__, __LINE__)
// What the program has written since this was last used.
#define WROTE(expected) SAME(take_output(), expected)

#define NATIVE(name)                                                                \
  static mote_status_t name(mote_scope_t scope, void *user, const mote_val_t *args, \
                            mote_val_t *result)
#define VISITOR(name) static mote_status_t name(mote_scope_t scope, void *context)
#define VALUES(...) (const mote_val_t[]){__VA_ARGS__}, MOTE_COUNT(((mote_val_t[]){__VA_ARGS__}))
#define NO_VALUES NULL, 0

// The machine of the test that is running, with app.js loaded and kept alive.
extern mote_vm_t *vm;
extern mote_app_t app;
extern mote_pid_t process;
extern mote_config_t config;
// The board's clock, and its user pointer.
extern uint64_t now;

extern const mote_module_t global_module, file_module, driver_module;

void check(bool is_met, const char *file, int line, const char *what);
void check_text(const char *actual, const char *expected, const char *file, int line);
const char *take_output(void);

// On a computer these are malloc and free, so that valgrind sees every stray or early access.
void *borrow(size_t size);
void give_back(void *bytes);

// Runs a test on a new machine, and then destroys that.
void with_machine(void (*test)(void));
// The same, for a test that is one visit.
void with_scope(mote_visitor_t test);

// Each of these must succeed.
mote_val_t call(const char *name, const mote_val_t *args, size_t count);
mote_step_t run_until_idle(void);
mote_val_t string(mote_scope_t scope, const char *text);
mote_val_t global(mote_scope_t scope, const char *name);
mote_val_t sample(mote_scope_t scope, const char *name);
const char *text_of(mote_scope_t scope, mote_val_t string);

// Every function that drives a machine must give `status` for this one.
void use_machine(mote_vm_t *machine, mote_status_t status);

void test_machine(void), test_values(void), test_calls(void), test_stale(void);
void test_natives(void), test_foreign(void), test_drivers(void), test_events(void);
void test_pools(void), test_device(void), test_link(void);

#endif
