// Promises that are completed later, and callbacks.

#include "harness.h"

static mote_promise_t reading;
static mote_val_t subscriber;

NATIVE(driver_read) {
  OK(mote_new_promise(scope, &reading));
  *result = reading.value;
  return MOTE_OK;
}

NATIVE(driver_subscribe) { return mote_retain(scope, args[0], &subscriber); }

static const mote_native_t functions[] = {{"read", driver_read}, {"subscribe", driver_subscribe}};
const mote_module_t driver_module = {"driver", functions, MOTE_COUNT(functions), NULL};

VISITOR(settle_with_text) {
  return mote_settle(scope, reading, *(bool *)context, string(scope, "made late"));
}

static void promises(void) {
  call("awaitDriver", NO_VALUES);
  CHECK(run_until_idle().state == MOTE_WAITING && reading.process == process);
  GIVES(MOTE_ERR_STALE, mote_resolve(vm, reading, mote_undefined() + 4));
  OK(mote_resolve(vm, reading, mote_number(21.5)));
  GIVES(MOTE_ERR_STALE, mote_resolve(vm, reading, mote_integer(0)));
  WROTE("");
  run_until_idle();
  WROTE("fulfilled 21.5\n");

  call("awaitDriver", NO_VALUES);
  OK(mote_reject(vm, reading, "no answer"));
  GIVES(MOTE_ERR_STALE, mote_reject(vm, reading, "again"));
  call("awaitDriver", NO_VALUES);
  OK(mote_enter(vm, process, settle_with_text, &(bool){true}));
  call("awaitDriver", NO_VALUES);
  OK(mote_enter(vm, process, settle_with_text, &(bool){false}));
  run_until_idle();
  WROTE("rejected Error: no answer\nfulfilled made late\nrejected made late\n");

  call("awaitDriver", NO_VALUES);
  OK(mote_unload(vm, app));
  GIVES(MOTE_ERR_ENDED, mote_resolve(vm, reading, mote_integer(0)));
}

VISITOR(call_back_twice) {
  OK(mote_queue(scope, subscriber, VALUES(mote_integer(1), string(scope, "first"))));
  return mote_queue(scope, subscriber, VALUES(mote_integer(2)));
}

VISITOR(call_back_badly) { return mote_queue(scope, subscriber, NO_VALUES); }

static void callbacks(void) {
  call("subscribe", NO_VALUES);
  call("churn", NO_VALUES);
  OK(mote_enter(vm, process, call_back_twice, NULL));
  WROTE("");
  run_until_idle();
  WROTE("called back 1 first\ncalled back 2\n");
  OK(mote_enter(vm, process, call_back_badly, NULL));
  CHECK(run_until_idle().state == MOTE_FAILED);
  SAME(mote_error(vm), "Error: no values");
  CHECK(__builtin_memcmp(take_output(), "UNCAUGHT", 8) == 0);
}

void test_drivers(void) {
  with_machine(promises);
  with_machine(callbacks);
}
