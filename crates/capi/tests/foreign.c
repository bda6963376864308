// Foreign pointers and their finalisers. Under valgrind, one too few or too many is an error too.

#include "harness.h"

static int open_files;

NATIVE(file_open) {
  int32_t *file = borrow(sizeof *file);
  OK(mote_to_integer(args[0], file));
  mote_status_t status = mote_new_foreign(scope, "File", file, result);
  if (status == MOTE_OK) open_files++;
  else give_back(file);
  return status;
}

NATIVE(file_read) {
  void *file;
  OK(mote_this(scope, result));
  mote_status_t status = mote_foreign(scope, *result, "File", &file);
  if (status == MOTE_OK) *result = mote_integer(*(int32_t *)file);
  return status;
}

static void file_close(void *user, void *file) {
  CHECK(user == &now);
  GIVES(MOTE_ERR_BUSY, mote_destroy(vm));
  open_files--;
  give_back(file);
}

static const mote_native_t functions[] = {{"open", file_open}, {"read", file_read}};
const mote_module_t file_module = {"File", functions, MOTE_COUNT(functions), file_close};

static void keep_two(void) {
  CHECK(call("keepFile", VALUES(mote_integer(11))) == mote_integer(11));
  CHECK(call("keepFile", VALUES(mote_integer(12))) == mote_integer(12));
  CHECK(open_files == 2);
}

static void collection_finalises_only_the_unreachable(void) {
  keep_two();
  call("dropFiles", VALUES(mote_integer(50)));
  CHECK(call("constructFile", VALUES(mote_integer(13))) == mote_integer(13));
  call("churn", NO_VALUES);
  CHECK(open_files == 2);
}

static void unloading_finalises(void) {
  keep_two();
  OK(mote_unload(vm, app));
  run_until_idle();
  CHECK(open_files == 0);
}

static void ending_finalises(void) {
  keep_two();
  GIVES(MOTE_ERR_ENDED, mote_call(vm, app, "quit", NO_VALUES, PLENTY, NULL));
  CHECK(run_until_idle().state == MOTE_FAILED && run_until_idle().state == MOTE_WAITING);
  CHECK(open_files == 0);
}

VISITOR(classes_are_kept_apart) {
  mote_val_t object;
  void *pointer = NULL;
  OK(mote_new_foreign(scope, "driver", (void *)UINTPTR_MAX, &object));
  GIVES(MOTE_ERR_TYPE, mote_foreign(scope, object, "File", &pointer));
  GIVES(MOTE_ERR_TYPE, mote_foreign(scope, object, "absent", &pointer));
  GIVES(MOTE_ERR_TYPE, mote_foreign(scope, sample(scope, "frozen"), "driver", &pointer));
  CHECK(mote_foreign(scope, object, "driver", &pointer) == MOTE_OK);
  CHECK(pointer == (void *)UINTPTR_MAX);
  GIVES(MOTE_ERR_TYPE, mote_new_foreign(scope, "absent", NULL, &object));
  return MOTE_OK;
}

void test_foreign(void) {
  with_machine(collection_finalises_only_the_unreachable);
  CHECK(open_files == 0);
  with_machine(unloading_finalises);
  with_machine(ending_finalises);
  with_scope(classes_are_kept_apart);
}
