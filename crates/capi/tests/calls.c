// Calling a program's functions.

#include "harness.h"

static void results_and_errors(void) {
  mote_val_t value = mote_number(0.25);
  OK(mote_call(vm, app, "add", VALUES(value, value), PLENTY, &value));
  CHECK(value == mote_number(0.5));
  GIVES(MOTE_ERR_THREW, mote_call(vm, app, "fail", VALUES(mote_integer(2)), PLENTY, &value));
  SAME(mote_error(vm), "RangeError: éé");
  CHECK(value == mote_number(0.5));
  GIVES(MOTE_ERR_THREW, mote_call(vm, app, "fail", VALUES(mote_integer(200)), PLENTY, NULL));
  CHECK(__builtin_strlen(mote_error(vm)) == 200);
  GIVES(MOTE_ERR_THREW, mote_call(vm, app, "absent", NO_VALUES, PLENTY, NULL));
  SAME(mote_error(vm), "ReferenceError: absent is not defined");
}

VISITOR(read_and_release) {
  mote_val_t value = *(mote_val_t *)context;
  SAME(text_of(scope, value), "xxx4");
  return mote_release(scope, value);
}

static void a_result_is_retained(void) {
  mote_val_t text = call("text", VALUES(mote_integer(3)));
  mote_val_t joined = call("add", VALUES(text, mote_integer(4)));
  call("churn", NO_VALUES);
  OK(mote_enter(vm, process, read_and_release, &joined));
  GIVES(MOTE_ERR_STALE, mote_call(vm, app, "show", &joined, 1, PLENTY, NULL));
}

static void an_unwanted_result_is_not(void) {
  for (int count = 0; count < 20; count++) {
    OK(mote_call(vm, app, "text", VALUES(mote_integer(MEMORY / 16)), PLENTY, NULL));
  }
}

VISITOR(start_nap) {
  return mote_start_call(scope, string(scope, "nap"), VALUES(mote_integer(30)), context);
}

static void a_call_can_wait(void) {
  mote_call_t nap;
  mote_val_t result;
  OK(mote_enter(vm, process, start_nap, &nap));
  mote_step_t step = run_until_idle();
  CHECK(step.state == MOTE_SLEEPING && step.until / 1000 == 30);
  GIVES(MOTE_ERR_UNFINISHED, mote_finish_call(vm, nap, &result));
  now = step.until;
  CHECK(run_until_idle().state == MOTE_WAITING);
  CHECK(mote_finish_call(vm, nap, &result) == MOTE_OK && result == mote_integer(42));
  GIVES(MOTE_ERR_STALE, mote_finish_call(vm, nap, &result));
}

VISITOR(start_three) {
  mote_call_t *calls = context;
  mote_val_t construct, args;
  OK(mote_get(scope, global(scope, "Reflect"), "construct", &construct));
  OK(mote_new_list(scope, VALUES(mote_integer(8)), &args));
  OK(mote_start_call(scope, construct, VALUES(global(scope, "Point"), args), &calls[0]));
  OK(mote_start_call(scope, global(scope, "fail"), VALUES(mote_integer(1)), &calls[1]));
  OK(mote_start_call(scope, sample(scope, "twice"), VALUES(mote_integer(1)), &calls[2]));
  return mote_release(scope, calls[2].value);
}

static void any_function_can_be_called(void) {
  mote_call_t calls[3];
  mote_val_t point;
  OK(mote_enter(vm, process, start_three, calls));
  run_until_idle();
  OK(mote_finish_call(vm, calls[0], &point));
  call("show", &point, 1);
  WROTE("Point { x: 8 }\n");
  GIVES(MOTE_ERR_THREW, mote_finish_call(vm, calls[1], NULL));
  SAME(mote_error(vm), "RangeError: é");
  GIVES(MOTE_ERR_STALE, mote_finish_call(vm, calls[2], NULL));
}

VISITOR(set_a_global) {
  mote_val_t globals;
  OK(mote_globals(scope, &globals));
  return mote_set(scope, globals, "x", mote_null());
}

static void a_loop_is_cut_short(void) {
  mote_step_t step;
  GIVES(MOTE_ERR_UNFINISHED, mote_call(vm, app, "spin", NO_VALUES, 1000, NULL));
  CHECK(mote_step(vm, 100, &step) == MOTE_OK && step.state == MOTE_READY);
  GIVES(MOTE_ERR_BUSY, mote_enter(vm, process, set_a_global, NULL));
}

void test_calls(void) {
  with_machine(results_and_errors);
  with_machine(a_result_is_retained);
  with_machine(an_unwanted_result_is_not);
  with_machine(a_call_can_wait);
  with_machine(any_function_can_be_called);
  with_machine(a_loop_is_cut_short);
}
