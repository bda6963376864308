// Constructors, tests and accessors.

#include "harness.h"

static void scalars(void) {
  bool boolean = false;
  int32_t integer = 0;
  double number = 0;
  CHECK(mote_is_undefined(mote_undefined()) && !mote_is_undefined(mote_null()));
  CHECK(mote_is_null(mote_null()) && !mote_is_null(mote_integer(0)));
  CHECK(mote_is_boolean(mote_boolean(false)) && !mote_is_boolean(mote_integer(1)));
  CHECK(mote_is_integer(mote_number(3.0)) && !mote_is_integer(mote_number(2147483648.0)));
  CHECK(mote_is_number(mote_integer(3)) && mote_is_number(mote_number(__builtin_nan(""))));
  CHECK(!mote_is_number(mote_boolean(true)));

  CHECK(mote_to_boolean(mote_boolean(true), &boolean) == MOTE_OK && boolean);
  CHECK(mote_to_integer(mote_number(-0.0), &integer) == MOTE_OK && integer == 0);
  CHECK(mote_to_integer(mote_integer(INT32_MIN), &integer) == MOTE_OK && integer == INT32_MIN);
  CHECK(mote_to_number(mote_integer(-1), &number) == MOTE_OK && number == -1);
  CHECK(mote_to_number(mote_number(-1e300), &number) == MOTE_OK && number == -1e300);
  GIVES(MOTE_ERR_NOT_BOOLEAN, mote_to_boolean(mote_integer(0), &boolean));
  GIVES(MOTE_ERR_NOT_INTEGER, mote_to_integer(mote_number(0.5), &integer));
  GIVES(MOTE_ERR_NOT_NUMBER, mote_to_number(mote_null(), &number));
  CHECK(boolean && integer == INT32_MIN && number == -1e300);
}

static bool is_only(mote_scope_t scope, mote_val_t value, mote_kind_t expected) {
  mote_kind_t kind = 0;
  OK(mote_kind(scope, value, &kind));
  return kind == expected && mote_is(scope, value, expected) && !mote_is(scope, value, ~expected);
}

VISITOR(kinds) {
  mote_val_t made;
  CHECK(is_only(scope, mote_undefined(), MOTE_KIND_UNDEFINED));
  CHECK(is_only(scope, mote_null(), MOTE_KIND_NULL));
  CHECK(is_only(scope, mote_boolean(true), MOTE_KIND_BOOLEAN));
  CHECK(is_only(scope, mote_integer(INT32_MAX), MOTE_KIND_INTEGER));
  CHECK(is_only(scope, mote_number(0.5), MOTE_KIND_NUMBER));
  CHECK(is_only(scope, sample(scope, "heapString"), MOTE_KIND_HEAP_STRING));
  CHECK(is_only(scope, sample(scope, "foreignString"), MOTE_KIND_FOREIGN_STRING));
  CHECK(is_only(scope, sample(scope, "symbol"), MOTE_KIND_SYMBOL));
  CHECK(is_only(scope, sample(scope, "bigint"), MOTE_KIND_BIGINT));
  CHECK(is_only(scope, sample(scope, "list"), MOTE_KIND_LIST));
  CHECK(is_only(scope, sample(scope, "words"), MOTE_KIND_BUFFER));
  CHECK(is_only(scope, sample(scope, "frozen"), MOTE_KIND_OBJECT));
  CHECK(is_only(scope, sample(scope, "Point"), MOTE_KIND_CLASS));
  CHECK(is_only(scope, sample(scope, "twice"), MOTE_KIND_FUNCTION));
  OK(mote_new_native(scope, "", "sum", &made));
  CHECK(is_only(scope, made, MOTE_KIND_NATIVE) && mote_is(scope, made, MOTE_ANY_FUNCTION));
  OK(mote_new_foreign(scope, "driver", NULL, &made));
  CHECK(is_only(scope, made, MOTE_KIND_FOREIGN));
  GIVES(MOTE_ERR_TYPE, mote_new_native(scope, "", "absent", &made));
  GIVES(MOTE_ERR_TYPE, mote_new_native(scope, "absent", "sum", &made));
  return MOTE_OK;
}

VISITOR(strings) {
  const char *text;
  size_t length;
  mote_val_t value;
  SAME(text_of(scope, sample(scope, "wide")), "é€😀\xef\xbf\xbd");
  SAME(text_of(scope, string(scope, "naïve €")), "naïve €");
  OK(mote_new_string(scope, NULL, 0, &value));
  SAME(text_of(scope, value), "");
  GIVES(MOTE_ERR_ARGUMENT, mote_new_string(scope, "\xc3", 1, &value));
  SAME(mote_error(vm), "the text is not UTF-8");
  GIVES(MOTE_ERR_TYPE, mote_string(scope, mote_integer(1), &text, &length));
  SAME(mote_error(vm), "expected a string");

  OK(mote_string(scope, sample(scope, "foreignString"), &text, &length));
  CHECK(length == 8 && (uintptr_t)text - (uintptr_t)package < package_size);
  OK(mote_new_string(scope, "a\0bc", 4, &value));
  OK(mote_string(scope, value, &text, &length));
  CHECK(length == 4 && __builtin_memcmp(text, "a\0bc", 4) == 0);
  // Making the new string could move the old one.
  GIVES(MOTE_ERR_ARGUMENT, mote_new_string(scope, text, length, &value));

  char *copy = borrow(5);
  copy[0] = '?';
  length = 0;
  GIVES(MOTE_ERR_FULL, mote_copy_string(scope, value, copy, 4, &length));
  CHECK(length == 4 && copy[0] == '?');
  GIVES(MOTE_ERR_FULL, mote_copy_string(scope, value, NULL, 0, &length));
  OK(mote_copy_string(scope, value, copy, 5, &length));
  CHECK(length == 4 && __builtin_memcmp(copy, "a\0bc", 5) == 0);
  give_back(copy);
  return MOTE_OK;
}

VISITOR(buffers) {
  const uint8_t *bytes;
  uint8_t *writable, copy[4] = {0};
  size_t length;
  mote_val_t buffer, item;
  OK(mote_bytes(scope, sample(scope, "words"), &bytes, &length));
  CHECK(length == 4 && __builtin_memcmp(bytes, "\2\0\4\3", 4) == 0);
  OK(mote_item(scope, sample(scope, "words"), 1, &item));
  CHECK(item == mote_integer(0x0304));

  OK(mote_new_buffer(scope, NULL, 3, &buffer));
  OK(mote_bytes_mut(scope, buffer, &writable, &length));
  CHECK(length == 3);
  writable[1] = 9;
  GIVES(MOTE_ERR_ARGUMENT, mote_new_buffer(scope, writable, 3, &item));
  GIVES(MOTE_ERR_ARGUMENT, mote_copy_bytes(scope, buffer, writable, 3, NULL));
  OK(mote_copy_bytes(scope, buffer, copy, 3, &length));
  CHECK(length == 3 && __builtin_memcmp(copy, "\0\x09\0", 3) == 0);

  OK(mote_new_buffer(scope, "wxyz", 4, &buffer));
  GIVES(MOTE_ERR_FULL, mote_copy_bytes(scope, buffer, copy, 3, &length));
  OK(mote_copy_bytes(scope, buffer, copy, 4, NULL));
  CHECK(length == 4 && __builtin_memcmp(copy, "wxyz", 4) == 0);
  OK(mote_new_buffer(scope, NULL, 0, &buffer));
  CHECK(mote_copy_bytes(scope, buffer, NULL, 0, &length) == MOTE_OK && length == 0);

  GIVES(MOTE_ERR_TYPE, mote_bytes(scope, sample(scope, "list"), &bytes, &length));
  GIVES(MOTE_ERR_MEMORY, mote_new_buffer(scope, NULL, MEMORY, &buffer));
  GIVES(MOTE_ERR_MEMORY, mote_new_buffer(scope, NULL, SIZE_MAX, &buffer));
  GIVES(MOTE_ERR_ARGUMENT, mote_new_buffer(scope, copy, SIZE_MAX, &buffer));
  OK(mote_new_buffer(scope, NULL, 100, &buffer));
  return MOTE_OK;
}

VISITOR(lists_and_objects) {
  mote_val_t list = sample(scope, "list"), object, value;
  uint32_t length;
  CHECK(mote_length(scope, list, &length) == MOTE_OK && length == 3);
  CHECK(mote_item(scope, list, 2, &value) == MOTE_OK && value == mote_number(3.5));
  CHECK(mote_item(scope, list, UINT32_MAX, &value) == MOTE_OK && mote_is_undefined(value));
  GIVES(MOTE_ERR_TYPE, mote_length(scope, sample(scope, "frozen"), &length));
  OK(mote_get(scope, sample(scope, "Point"), "origin", &value));
  CHECK(value == mote_integer(7));
  CHECK(mote_is_undefined(sample(scope, "absent")) && mote_is_undefined(global(scope, "absent")));
  GIVES(MOTE_ERR_NEEDS_CODE, mote_get(scope, global(scope, "samples"), "computed", &value));
  GIVES(MOTE_ERR_NEEDS_CODE, mote_set(scope, sample(scope, "frozen"), "x", value));
  GIVES(MOTE_ERR_TYPE, mote_get(scope, mote_null(), "x", &value));

  OK(mote_new_list(scope, VALUES(mote_integer(INT32_MAX), string(scope, "é"), mote_null()), &list));
  OK(mote_new_list(scope, &list, 1, &list));
  OK(mote_new_object(scope, &object));
  OK(mote_set(scope, object, "list", list));
  OK(mote_new_error(scope, "oops", &value));
  OK(mote_get(scope, value, "message", &value));
  OK(mote_set(scope, object, "clé", value));
  OK(mote_globals(scope, &value));
  OK(mote_set(scope, value, "made", object));
  return mote_queue(scope, global(scope, "show"), VALUES(global(scope, "made")));
}

static void the_program_sees_what_was_made(void) {
  OK(mote_enter(vm, process, lists_and_objects, NULL));
  run_until_idle();
  WROTE("{ list: [ [ 2147483647, 'é', null ] ], 'clé': 'oops' }\n");
}

void test_values(void) {
  scalars();
  with_scope(kinds);
  with_scope(strings);
  with_scope(buffers);
  with_machine(the_program_sees_what_was_made);
}
