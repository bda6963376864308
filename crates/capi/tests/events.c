// Events, from a thread on a computer and from a real interrupt on a chip.

#include "harness.h"

enum { CHANNEL = 7, STREAM = 100 };

static volatile int32_t posted;

// It tries the same value again if the queue is full.
static void post_next(void) {
  if (posted < STREAM && mote_post(vm, CHANNEL, posted + 1) == MOTE_OK) posted++;
}

#if __STDC_HOSTED__
#include <pthread.h>
#include <sched.h>

static pthread_t poster;

static void *post_all(void *unused) {
  while (posted < STREAM) post_next(), sched_yield();
  return NULL;
}

static void start_posting(void) { CHECK(pthread_create(&poster, NULL, post_all, NULL) == 0); }
static void let_others_run(void) { sched_yield(); }
static void stop_posting(void) { CHECK(pthread_join(poster, NULL) == 0); }
#else
#define SYSTICK_CONTROL (*(volatile uint32_t *)0xe000e010)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xe000e014)

void on_systick(void) { post_next(); }

static void start_posting(void) { SYSTICK_RELOAD = 997, SYSTICK_CONTROL = 7; }
static void let_others_run(void) {}
static void stop_posting(void) { SYSTICK_CONTROL = 0; }
#endif

static void the_queue_is_bounded(void) {
  call("listenTo", VALUES(mote_integer(CHANNEL)));
  OK(mote_post(vm, CHANNEL + 1, -1));
  CHECK(mote_has_events(vm) && run_until_idle().state == MOTE_WAITING && !mote_has_events(vm));
  for (int value = 1; value <= MOTE_MOST_EVENTS; value++) OK(mote_post(vm, CHANNEL, value));
  GIVES(MOTE_ERR_FULL, mote_post(vm, CHANNEL, 0));
  CHECK(call("sumEvents", VALUES(mote_integer(MOTE_MOST_EVENTS))) == mote_integer(136));
}

VISITOR(start_summing) {
  return mote_start_call(scope, global(scope, "sumEvents"), VALUES(mote_integer(STREAM)), context);
}

static void none_is_lost_while_the_machine_runs(void) {
  mote_call_t summing;
  mote_val_t total = mote_null();
  call("listenTo", VALUES(mote_integer(CHANNEL)));
  OK(mote_enter(vm, process, start_summing, &summing));
  posted = 0;
  start_posting();
  while (mote_finish_call(vm, summing, &total) == MOTE_ERR_UNFINISHED) {
    run_until_idle();
    let_others_run();
  }
  CHECK(total == mote_integer(STREAM * (STREAM + 1) / 2));
  posted = STREAM;
  stop_posting();
}

void test_events(void) {
  with_machine(the_queue_is_bounded);
  with_machine(none_is_lost_while_the_machine_runs);
}
