// Native functions: their arguments, their results and their errors.

#include "harness.h"

static mote_scope_t old_scope;
static mote_val_t old_value;

NATIVE(sum) {
  size_t count;
  int32_t total = 0, term;
  CHECK(user == &now && mote_is_undefined(*result));
  OK(mote_argument_count(scope, &count));
  for (size_t index = 0; index < count; index++) {
    OK(mote_argument(scope, index, result));
    CHECK(index >= MOTE_ARGS || args[index] == *result);
    mote_status_t status = mote_to_integer(*result, &term);
    if (status != MOTE_OK) return status;
    total += term;
  }
  CHECK(mote_argument(scope, SIZE_MAX, result) == MOTE_OK && mote_is_undefined(*result));
  *result = mote_integer(total);
  return MOTE_OK;
}

NATIVE(second) {
  CHECK(mote_is_undefined(args[MOTE_ARGS - 1]));
  *result = args[1];
  return MOTE_OK;
}

NATIVE(me) { return mote_this(scope, result); }

NATIVE(shout) {
  char text[8];
  return mote_copy_string(scope, args[0], text, sizeof text, NULL);
}

NATIVE(toss) { return mote_throw(scope, args[0]); }

NATIVE(refuse) { return mote_throw_error(scope, "not today"); }

NATIVE(give_status) {
  mote_status_t status = MOTE_OK;
  OK(mote_to_integer(args[0], &status));
  return status;
}

NATIVE(give_stale) {
  *result = old_value;
  return MOTE_OK;
}

NATIVE(keep_scope) {
  old_scope = scope;
  old_value = string(scope, "soon gone");
  return MOTE_OK;
}

NATIVE(reenter) {
  mote_step_t step;
  use_machine(scope.vm, MOTE_ERR_BUSY);
  GIVES(MOTE_ERR_STALE, mote_new_object(old_scope, result));
  CHECK(mote_pool_add_number(scope.vm, 1) == 0);
  return mote_step(scope.vm, 1, &step);
}

NATIVE(toil) { return mote_charge(scope, 50000); }

static const mote_native_t functions[] = {
    {"sum", sum},
    {"second", second},
    {"me", me},
    {"shout", shout},
    {"toss", toss},
    {"refuse", refuse},
    {"giveStatus", give_status},
    {"giveStale", give_stale},
    {"keepScope", keep_scope},
    {"reenter", reenter},
    {"toil", toil},
};
const mote_module_t global_module = {"", functions, MOTE_COUNT(functions), NULL};

static void arguments_and_errors(void) {
  call("callNatives", NO_VALUES);
  WROTE("0 36 undefined b 3\n");
  call("keepScope", NO_VALUES);
  call("showThrows", NO_VALUES);
  WROTE("TypeError: Expected a whole number of 32 bits\n"
        "TypeError: Expected a string\n"
        "9\n"
        "Error: not today\n"
        "Error: the firmware's function failed\n"
        "Error: the value has been released, or is another process's\n"
        "TypeError: Expected a foreign object of the right class\n");
}

static void a_native_cannot_drive_the_machine(void) {
  call("keepScope", NO_VALUES);
  GIVES(MOTE_ERR_THREW, mote_call(vm, app, "reenter", NO_VALUES, PLENTY, NULL));
  SAME(mote_error(vm), "Error: that cannot be done from a callback");
}

static void work_is_charged(void) {
  mote_statistics_t before, after;
  OK(mote_statistics(vm, &before));
  call("toil", NO_VALUES);
  OK(mote_statistics(vm, &after));
  CHECK(after.reductions - before.reductions >= 50000);
}

static void a_lack_of_memory_ends_the_process(void) {
  mote_val_t status = mote_integer(MOTE_ERR_MEMORY);
  GIVES(MOTE_ERR_ENDED, mote_call(vm, app, "giveStatus", &status, 1, PLENTY, NULL));
  SAME(mote_error(vm), "the process has ended: out of memory");
}

VISITOR(hand_over_a_native) {
  mote_val_t native;
  size_t count;
  GIVES(MOTE_ERR_TYPE, mote_this(scope, &native));
  GIVES(MOTE_ERR_TYPE, mote_argument_count(scope, &count));
  OK(mote_new_native(scope, "", "sum", &native));
  return mote_retain(scope, native, context);
}

VISITOR(give_own_status) { return -7; }

static void a_native_is_a_value(void) {
  mote_val_t native;
  OK(mote_enter(vm, process, hand_over_a_native, &native));
  CHECK(call("invoke", VALUES(native, mote_integer(4), mote_integer(5))) == mote_integer(9));
  GIVES(-7, mote_enter(vm, process, give_own_status, NULL));
}

void test_natives(void) {
  with_machine(arguments_and_errors);
  with_machine(a_native_cannot_drive_the_machine);
  with_machine(work_is_charged);
  with_machine(a_lack_of_memory_ends_the_process);
  with_machine(a_native_is_a_value);
}
