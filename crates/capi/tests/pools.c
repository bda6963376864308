// The pools, which the harness sizes for 5 strings with 24 bytes of copies, 4 numbers and 3 loans.

#include "harness.h"

static const char threshold[] = "threshold";

static void strings(void) {
  char changing[] = "eleven char";
  CHECK(mote_pool_add_string(vm, changing) == 0);
  changing[0] = 'E';
  CHECK(mote_pool_add_static(vm, threshold) == 1);
  CHECK(mote_pool_add_string(vm, "one too many") == -1);
  SAME(mote_error(vm), "the pool has no room for the text");
  CHECK(mote_pool_add_string(vm, changing) == 2);
  CHECK(mote_pool_add_string(vm, "") == -1 && mote_pool_add_string(vm, "\xff") == -1);
  CHECK(mote_pool_add_static(vm, "") == 3 && mote_pool_add_static(vm, "é") == 4);
  CHECK(mote_pool_add_static(vm, "sixth") == -1);
  SAME(mote_error(vm), "the pool is full");
  CHECK(mote_pool_add_string(vm, "threshold") == 1 && mote_pool_add_static(vm, "eleven char") == 0);

  SAME(mote_pool_string(vm, 0), "eleven char");
  SAME(mote_pool_string(vm, 2), "Eleven char");
  CHECK(mote_pool_string(vm, 1) == threshold);
  CHECK(!mote_pool_string(vm, 5) && !mote_pool_string(vm, -1) && !mote_pool_string(vm, 65536));
}

static void numbers(void) {
  const double all[] = {0.0, -0.0, __builtin_nan(""), 1e100};
  mote_val_t value;
  GIVES(MOTE_ERR_ARGUMENT, mote_pool_number(vm, 0, &value));
  for (mote_key_t round = 0; round < 8; round++) {
    mote_key_t key = round % 4;
    CHECK(mote_pool_add_number(vm, all[key]) == key);
    CHECK(mote_pool_number(vm, key, &value) == MOTE_OK && value == mote_number(all[key]));
  }
  CHECK(mote_pool_add_number(vm, -__builtin_nan("1")) == 2 && mote_pool_add_number(vm, 5) == -1);
  GIVES(MOTE_ERR_ARGUMENT, mote_pool_number(vm, -1, &value));
}

static mote_val_t pooled(mote_scope_t scope, const char *text) {
  mote_val_t value = mote_null();
  OK(mote_pool_string_value(scope, mote_pool_add_static(scope.vm, text), &value));
  OK(mote_retain(scope, value, &value));
  return value;
}

VISITOR(make_strings) {
  mote_val_t *values = context;
  const char *text;
  size_t length;
  values[0] = pooled(scope, threshold);
  values[1] = pooled(scope, "length");
  values[2] = pooled(scope, "é€");
  CHECK(mote_is(scope, values[0], MOTE_KIND_FOREIGN_STRING));
  CHECK(mote_is(scope, values[2], MOTE_ANY_STRING));
  CHECK(mote_string(scope, values[0], &text, &length) == MOTE_OK);
  CHECK(text == threshold && length == 9);
  GIVES(MOTE_ERR_ARGUMENT, mote_pool_string_value(scope, 3, values));
  GIVES(MOTE_ERR_ARGUMENT, mote_pool_string_value(scope, -1, values));
  return MOTE_OK;
}

static void a_pooled_string_is_like_any_other(void) {
  mote_val_t values[3];
  OK(mote_enter(vm, process, make_strings, values));
  CHECK(call("lookUp", &values[0], 1) == mote_integer(2));
  CHECK(call("lookUp", &values[1], 1) == mote_integer(1));
  call("show", VALUES(call("add", values, 2), values[2]));
  WROTE("thresholdlength é€\n");
}

static const uint8_t table[] = {1, 2, 3};

VISITOR(make_buffers) {
  mote_val_t *values = context;
  const uint8_t *bytes;
  uint8_t *writable;
  size_t length;
  for (mote_key_t key = 0; key < 2; key++) {
    OK(mote_loan_value(scope, key, &values[key]));
    OK(mote_retain(scope, values[key], &values[key]));
  }
  CHECK(mote_bytes(scope, values[0], &bytes, &length) == MOTE_OK && bytes == table && length == 3);
  GIVES(MOTE_ERR_TYPE, mote_bytes_mut(scope, values[0], &writable, &length));
  GIVES(MOTE_ERR_TYPE, mote_bytes(scope, values[1], &bytes, &length));
  GIVES(MOTE_ERR_ARGUMENT, mote_loan_value(scope, 3, values));
  return MOTE_OK;
}

static uint8_t *shared;

static void loans(void) {
  mote_val_t values[2];
  CHECK(mote_lend_bytes(vm, table, 3) == 0 && mote_lend_shared(vm, shared, 5) == 1);
  CHECK(mote_lend_bytes(vm, table, 2097149) == -1);
  CHECK(mote_lend_bytes(vm, table, 2) == 2 && mote_lend_bytes(vm, table, 1) == -1);
  CHECK(mote_lend_bytes(vm, table, 3) == 0 && mote_lend_shared(vm, shared, 5) == 1);
  OK(mote_enter(vm, process, make_buffers, values));
  CHECK(call("poke", &values[0], 1) == mote_integer(4));
  shared[0] = 10, shared[4] = 7;
  CHECK(call("poke", &values[1], 1) == mote_integer(117) && shared[0] == 110);
}

VISITOR(read_the_last) {
  mote_val_t value = mote_null();
  OK(mote_pool_string_value(scope, MOTE_MOST_STRINGS - 1, &value));
  CHECK(mote_is(scope, value, MOTE_KIND_FOREIGN_STRING));
  SAME(text_of(scope, value), "opp");
  return MOTE_OK;
}

static void the_largest_pool_fills(void) {
  mote_config_t large = config;
  large.pools = (mote_pool_sizes_t){.strings = MOTE_MOST_STRINGS, .text_bytes = 16000};
  size_t size = mote_overhead(&large) + 8192;
  void *buffer = borrow(size);
  OK(mote_create(buffer, size, &large, &vm));
  for (int round = 0; round < 2; round++) {
    for (mote_key_t key = 0; key <= MOTE_MOST_STRINGS; key++) {
      char text[] = {(char)('a' + key / 256), (char)('a' + key / 16 % 16), (char)('a' + key % 16), 0};
      CHECK(mote_pool_add_string(vm, text) == (key < MOTE_MOST_STRINGS ? key : -1));
    }
  }
  OK(mote_load(vm, package, package_size, &app));
  OK(mote_first_process(vm, app, &process));
  OK(mote_enter(vm, process, read_the_last, NULL));
  OK(mote_destroy(vm));
  vm = NULL;
  give_back(buffer);
}

void test_pools(void) {
  with_machine(strings);
  with_machine(numbers);
  with_machine(a_pooled_string_is_like_any_other);
  shared = borrow(5);
  with_machine(loans);
  give_back(shared);
  the_largest_pool_fills();
}
