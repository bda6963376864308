// Mote's C API. docs/c-api.md is the manual. cbindgen writes this file from crates/capi/src.
//
// A pointer must be NULL or good for what the function does with it. NULL is MOTE_ERR_ARGUMENT,
// unless the function allows it or its length is zero. Text is UTF-8, and ends with a NUL unless
// it has a length. A function that fails leaves its results as they were. One thread at a time may
// use a machine, mote_post aside.

#ifndef MOTE_H
#define MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A number, a boolean, null or undefined, which is good anywhere and for ever. Or else a handle,
// which is good until its scope ends, unless it is retained. A handle is checked at each use.
typedef uint64_t mote_val_t;

// A process. No later one gets the same number.
typedef uint64_t mote_pid_t;

// A package that is loaded, or one run of a device's app. A later one may get the same number.
typedef uint8_t mote_app_t;

// How many items an array has.
#define MOTE_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// How many events can wait for the next step.
#define MOTE_MOST_EVENTS 16

// How many items a native's `args` always has. Those that the program left out are undefined, and
// `mote_argument` gives any more.
#define MOTE_ARGS 6

// The most modules, and the most functions in one.
#define MOTE_MOST_NAMES 32768

#define MOTE_MOST_STRINGS 3840

#define MOTE_MOST_LOANS 256

enum mote_state_t
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The reductions ran out, and there is more to do.
  MOTE_READY,
  // Nothing can run until the board's `micros` reaches `until`, or an event comes.
  MOTE_SLEEPING,
  // Nothing can run until an event comes, or the firmware calls in.
  MOTE_WAITING,
  // The first process of `app` has ended. This is said once, and its other processes go on.
  MOTE_FINISHED,
  // The same, but it failed, and `mote_error` says why.
  MOTE_FAILED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mote_state_t mote_state_t;
#else
typedef uint32_t mote_state_t;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum mote_stream_t
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  MOTE_STREAM_OUTPUT,
  MOTE_STREAM_ERRORS,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mote_stream_t mote_stream_t;
#else
typedef uint32_t mote_stream_t;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum mote_phase_t
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It stays so through a reset.
  MOTE_APP_STOPPED,
  // It is being verified, or is waiting to be restarted.
  MOTE_APP_STARTING,
  MOTE_APP_RUNNING,
  // Its processes ended by themselves. It starts again at the next reset.
  MOTE_APP_FINISHED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mote_phase_t mote_phase_t;
#else
typedef uint32_t mote_phase_t;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A machine. It lies at the start of its buffer, which must not be moved or copied.
typedef struct mote_vm_t mote_vm_t;

// MOTE_OK, or one of the MOTE_ERR codes. `mote_error` says more.
typedef int32_t mote_status_t;

typedef struct mote_step_t {
  mote_state_t state;
  mote_app_t app;
  uint64_t until;
} mote_step_t;

// One visit to a process, given to a native or a visitor. Once that returns, any use of the scope
// is MOTE_ERR_STALE.
typedef struct mote_scope_t {
  struct mote_vm_t *vm;
  uint32_t serial;
} mote_scope_t;

// A call that is under way. To abandon one, release its value.
typedef struct mote_call_t {
  mote_pid_t process;
  mote_val_t value;
} mote_call_t;

// Only `unix_millis` may be NULL.
typedef struct mote_board_t {
  // Takes a piece of a program's text. It has no NUL, and is good until this returns.
  void (*write)(void *user, mote_stream_t stream, const char *text, size_t length);
  // Microseconds since any fixed moment. It never goes back.
  uint64_t (*micros)(void *user);
  // Bits that differ from one start to the next.
  uint32_t (*entropy)(void *user);
  // Milliseconds since 1970 began. Without it, `Date` counts from the start of `micros`.
  int64_t (*unix_millis)(void *user);
} mote_board_t;

// `*result` starts as undefined. Any status but MOTE_OK is thrown, so a native may pass on that of
// a function which failed. It must return, and not `longjmp` or unwind.
typedef mote_status_t (*mote_native_fn_t)(struct mote_scope_t scope,
                                          void *user,
                                          const mote_val_t *args,
                                          mote_val_t *result);

typedef struct mote_native_t {
  const char *name;
  mote_native_fn_t call;
} mote_native_t;

// What a program imports from "native:NAME". The functions of a module named "" are globals. A
// module may also be the class of foreign objects, whose methods are its functions.
typedef struct mote_module_t {
  const char *name;
  const struct mote_native_t *functions;
  size_t function_count;
  // Called once for each foreign object of this class, when it has been collected or its process
  // has ended. It may be NULL.
  void (*finalize)(void *user, void *pointer);
} mote_module_t;

// How much each pool can hold. The room is taken from the machine's buffer.
typedef struct mote_pool_sizes_t {
  // At most MOTE_MOST_STRINGS.
  uint16_t strings;
  // For the strings that are copied, each with its NUL.
  uint16_t text_bytes;
  uint16_t numbers;
  // At most MOTE_MOST_LOANS.
  uint16_t loans;
} mote_pool_sizes_t;

// Start from all zeros. It is copied, so it need not be kept.
typedef struct mote_config_t {
  struct mote_board_t board;
  // What the board's functions, the natives and the finalisers are given.
  void *user;
  // These, and all that they point to, must stay as they are while the machine lives.
  const struct mote_module_t *modules;
  size_t module_count;
  struct mote_pool_sizes_t pools;
  // Moves every object at every allocation. It is very slow, and is for tests.
  bool stress;
} mote_config_t;

// NOR flash that is mapped into memory, and that only the device changes. Offsets count from
// `mapped`. The functions say whether they succeeded, and return once `mapped` shows the change.
typedef struct mote_flash_t {
  const void *mapped;
  // Whole pages.
  size_t size;
  // What is erased at once: a power of two from 256.
  size_t page_size;
  // The least that is written at once: a power of two up to 32.
  size_t word_size;
  // Writes whole words, and at most 32 bytes, from RAM that is aligned to 4. They may straddle a
  // multiple of 32. No word is written twice between erases.
  bool (*write)(void *user, uint32_t offset, const uint8_t *bytes, size_t length);
  // Sets each byte of the page that starts at `offset` to 0xff.
  bool (*erase)(void *user, uint32_t offset);
} mote_flash_t;

// An Ed25519 public key.
typedef struct mote_public_key_t {
  uint8_t bytes[32];
} mote_public_key_t;

// A number that is zero takes its default. The keys and the capabilities must stay as they are
// while the machine lives.
typedef struct mote_settings_t {
  // Packages, and the link's commands, must be signed with one of these.
  const struct mote_public_key_t *trusted_keys;
  size_t trusted_key_count;
  // It takes packages and commands from anyone. A device must have either this or keys.
  bool is_open;
  // What apps may ask for, separated by spaces, or NULL for nothing. A class, such as `send`,
  // includes each narrowing of it, and `*` is everything.
  const char *capabilities;
  // How many apps it can hold, up to 16. The default is 8. Later firmware may raise it.
  uint8_t apps;
  // The pages for entries and data, of which one is spare. It counts only when the flash is first
  // written. The default is 4.
  uint8_t journal_pages;
  // How long an app must run to count as sound. Its previous version is then freed, and its crashes
  // are forgiven. The default is 300.
  uint16_t probation_seconds;
  // The storage quota of an app that names none, in bytes. The default is 1,024.
  uint32_t storage;
  // How much of the latest output is kept for the link. It is rounded up to a power of two, and the
  // default is 1,024.
  uint32_t log_bytes;
} mote_settings_t;

// A stream of bytes, such as a UART. Neither function may wait. A byte that is lost or spoilt is made
// good by a retry.
typedef struct mote_port_t {
  // Says whether a byte had come.
  bool (*take)(void *user, uint8_t *byte);
  // Says whether there was room for it.
  bool (*give)(void *user, uint8_t byte);
} mote_port_t;

// Start from all zeros. It is copied, so it need not be kept.
typedef struct mote_device_config_t {
  struct mote_flash_t flash;
  struct mote_settings_t settings;
  // It is left empty by a device that has no link.
  struct mote_port_t port;
} mote_device_config_t;

// The numbers are those of the link and of the store, and never change.
typedef uint32_t mote_cause_t;

typedef struct mote_refusal_t {
  mote_cause_t cause;
  // The cause says what it means, if anything.
  uint32_t figure;
} mote_refusal_t;

// Sizes are in bytes.
typedef struct mote_device_report_t {
  // How many apps it can hold. Their slots are numbered from zero.
  uint8_t slots;
  // The RAM for apps, and how much of it they have.
  uint32_t memory;
  uint32_t memory_used;
  // The flash for packages, and how much of it is free.
  uint32_t flash;
  uint32_t flash_free;
  // The flash for the apps' data.
  uint32_t data;
} mote_device_report_t;

typedef struct mote_name_t {
  char text[65];
} mote_name_t;

// Sizes are in bytes.
typedef struct mote_app_report_t {
  mote_phase_t phase;
  uint16_t version[3];
  uint16_t previous_version[3];
  bool has_previous;
  // How often it has crashed since it last ran for long.
  uint16_t crashes;
  // Its package's.
  uint32_t length;
  uint32_t checksum;
  uint32_t processes;
  uint32_t memory_used;
  uint32_t memory_quota;
  uint32_t storage_used;
  uint32_t storage_quota;
  // The time that it has run, modulo 2^32.
  uint32_t micros;
} mote_app_report_t;

typedef struct mote_crash_t {
  // If not, the rest is all zeros.
  bool has_crashed;
  // The version that crashed.
  uint16_t version[3];
  // MOTE_CAUSE_NONE, unless it could not start at all.
  mote_cause_t cause;
  char text[201];
} mote_crash_t;

// Bytes are those of the runtime's memory.
typedef struct mote_statistics_t {
  size_t bytes_in_use;
  size_t peak_bytes;
  size_t processes;
  uint32_t collections;
  uint32_t longest_pause_micros;
  uint64_t reductions;
} mote_statistics_t;

// A key from 0 to 65,535, or -1 if the pool is full or an argument is bad. Each pool counts from
// zero, equal entries share a key, and a key is good for as long as the machine.
typedef int32_t mote_key_t;

// Its value is retained until it is completed. After that it is MOTE_ERR_STALE, and once its
// process has gone, MOTE_ERR_ENDED.
typedef struct mote_promise_t {
  mote_pid_t process;
  mote_val_t value;
} mote_promise_t;

// One of the MOTE_KIND bits. `mote_is` takes several.
typedef uint32_t mote_kind_t;

typedef mote_status_t (*mote_visitor_t)(struct mote_scope_t scope, void *context);

#define MOTE_CAUSE_NONE 0

#define MOTE_CAUSE_NO_SUCH_APP 5

// The install was displaced by another, was never begun, or has the wrong length.
#define MOTE_CAUSE_INTERRUPTED 6

#define MOTE_CAUSE_FLASH_FAILED 7

// The figure is the bytes that are free for packages.
#define MOTE_CAUSE_FLASH_FULL 8

// The figure is the most bytes that a package may have.
#define MOTE_CAUSE_TOO_LARGE 9

#define MOTE_CAUSE_MALFORMED 10

// The package's checksum does not match.
#define MOTE_CAUSE_DAMAGED 11

#define MOTE_CAUSE_UNSIGNED 12

#define MOTE_CAUSE_UNTRUSTED 13

// The package's signature does not match.
#define MOTE_CAUSE_ALTERED 14

// The figure is the number of the verifier's rule.
#define MOTE_CAUSE_UNSOUND 15

#define MOTE_CAUSE_MISSING_ENGINE 16

// The figure of this and the next two is a place in the manifest's list, from zero.
#define MOTE_CAUSE_MISSING_PART 17

#define MOTE_CAUSE_MISSING_NATIVE 18

// It asks for a capability that the device does not grant.
#define MOTE_CAUSE_FORBIDDEN 19

// The figure of this and the next is the most that it could have, in bytes.
#define MOTE_CAUSE_TOO_MUCH_MEMORY 20

#define MOTE_CAUSE_TOO_MUCH_STORAGE 21

// The figure is the slot of the app, which has a later version.
#define MOTE_CAUSE_OLDER 22

#define MOTE_CAUSE_BAD_NAME 23

// The figure is how many the device can hold.
#define MOTE_CAUSE_TOO_MANY_APPS 24

// There is too little RAM to start it.
#define MOTE_CAUSE_OUT_OF_MEMORY 25

// The apps' data has filled the journal.
#define MOTE_CAUSE_DATA_FULL 27

// An update's classes, fields or final static arrays differ from those of the applets that are installed.
#define MOTE_CAUSE_LAYOUT 28

// The device has no card.
#define MOTE_CAUSE_NO_CARD 29

// The card's response was not fetched in time.
#define MOTE_CAUSE_RESPONSE_LOST 30

// A command APDU does not fit a frame of the link.
#define MOTE_CAUSE_COMMAND_TOO_LONG 31

#define MOTE_KIND_UNDEFINED (1 << 0)

#define MOTE_KIND_NULL (1 << 1)

#define MOTE_KIND_BOOLEAN (1 << 2)

#define MOTE_KIND_INTEGER (1 << 3)

// Any number that is not an integer of 32 bits.
#define MOTE_KIND_NUMBER (1 << 4)

#define MOTE_KIND_HEAP_STRING (1 << 5)

// A string that is read where it lies: in flash, or in the pool.
#define MOTE_KIND_FOREIGN_STRING (1 << 6)

#define MOTE_KIND_SYMBOL (1 << 7)

#define MOTE_KIND_BIGINT (1 << 8)

// An array.
#define MOTE_KIND_LIST (1 << 9)

// A typed array, a `DataView` or an `ArrayBuffer`.
#define MOTE_KIND_BUFFER (1 << 10)

// Any object of no other kind.
#define MOTE_KIND_OBJECT (1 << 11)

#define MOTE_KIND_CLASS (1 << 12)

#define MOTE_KIND_FUNCTION (1 << 13)

// One of the firmware's functions.
#define MOTE_KIND_NATIVE (1 << 14)

// One of the firmware's pointers.
#define MOTE_KIND_FOREIGN (1 << 15)

#define MOTE_ANY_STRING (MOTE_KIND_HEAP_STRING | MOTE_KIND_FOREIGN_STRING)

#define MOTE_ANY_FUNCTION (MOTE_KIND_FUNCTION | MOTE_KIND_NATIVE)

#define MOTE_OK 0

// A pointer is NULL, misaligned or into the runtime's memory, text is not UTF-8, or a key or a
// capacity is out of range.
#define MOTE_ERR_ARGUMENT 1

// A value, a scope, an app or the machine is no longer good, or never was.
#define MOTE_ERR_STALE 2

// The machine is already running or being visited, or the process is in the middle of its work.
#define MOTE_ERR_BUSY 3

// A value or the machine is of the wrong kind, or a name is not in the tables.
#define MOTE_ERR_TYPE 4

#define MOTE_ERR_NOT_BOOLEAN 5

#define MOTE_ERR_NOT_INTEGER 6

#define MOTE_ERR_NOT_NUMBER 7

// Only the program's own code could do it, as with a getter or a read-only property.
#define MOTE_ERR_NEEDS_CODE 8

// The buffer or a quota is used up. A native that returns this ends its process.
#define MOTE_ERR_MEMORY 9

// The process has ended.
#define MOTE_ERR_ENDED 10

#define MOTE_ERR_THREW 11

// The function has not returned yet, or a device has more to do. Step, and ask again.
#define MOTE_ERR_UNFINISHED 12

// The package did not pass verification, or needs something that this firmware lacks. Or a
// device did not do as it was asked, and `mote_last_refusal` has the cause.
#define MOTE_ERR_REFUSED 13

// There is no room in the queue of events, in the table of apps, or where a copy was to go.
#define MOTE_ERR_FULL 14

// The flash is too small, or holds a store of another format, shape or number of apps.
#define MOTE_ERR_INCOMPATIBLE 15

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Verifies a package and starts it, to run at the next step. It runs where it lies, so it must stay
// as it is until it is unloaded.
mote_status_t mote_load(struct mote_vm_t *vm, const void *package, size_t size, mote_app_t *app);

// Kills an app's processes, and forgets its package. Their finalisers run in the next steps. An app
// that has ended stays loaded until this is called.
mote_status_t mote_unload(struct mote_vm_t *vm, mote_app_t app);

// Keeps an app's first process from ending for lack of work, so that it can be called later.
mote_status_t mote_keep_alive(struct mote_vm_t *vm, mote_app_t app);

mote_status_t mote_first_process(struct mote_vm_t *vm, mote_app_t app, mote_pid_t *process);

// Runs processes in turn until they have spent `reductions`, none has anything to do, or an app's
// first process ends. A call or a jump costs one reduction. A device then does a piece of its own
// work. It deals with endings itself, and so never gives MOTE_FINISHED or MOTE_FAILED.
mote_status_t mote_step(struct mote_vm_t *vm, uint32_t reductions, struct mote_step_t *step);

// Calls a global or exported function of an app's first process, which it keeps alive, and steps
// until that returns. If the function returns a promise, the outcome is the promise's.
//
// An argument that is a handle must have been retained. A result that is one is retained, for the
// caller to release, unless `result` is NULL. After MOTE_ERR_THREW, `mote_error` has the text. If
// the function waits, or takes more than `reductions`, this is MOTE_ERR_UNFINISHED, and the
// function carries on unwatched.
mote_status_t mote_call(struct mote_vm_t *vm,
                        mote_app_t app,
                        const char *name,
                        const mote_val_t *args,
                        size_t count,
                        uint32_t reductions,
                        mote_val_t *result);

// Has the process call a function, or the global that a string names, when it is next idle.
mote_status_t mote_start_call(struct mote_scope_t scope,
                              mote_val_t function,
                              const mote_val_t *args,
                              size_t count,
                              struct mote_call_t *call);

// Gives a call's outcome as `mote_call` does, after which the call is stale. Until there is one it
// is MOTE_ERR_UNFINISHED: step, and ask again.
mote_status_t mote_finish_call(struct mote_vm_t *vm, struct mote_call_t call, mote_val_t *result);

// As `mote_start_call`, for a callback whose outcome nobody wants. What it throws is uncaught.
mote_status_t mote_queue(struct mote_scope_t scope,
                         mote_val_t function,
                         const mote_val_t *args,
                         size_t count);

// As `mote_create`, for a device. It reads the flash and writes nothing, and the apps there are
// verified and started in the first steps. Flash that holds no store is an empty one, whatever its
// bytes. The flash's functions and the port's are given `config->user`.
mote_status_t mote_create_device(void *buffer,
                                 size_t size,
                                 const struct mote_config_t *config,
                                 const struct mote_device_config_t *device,
                                 struct mote_vm_t **vm);

// Makes room for a package of `length` bytes. Any install that was under way is given up, so one
// that is never finished needs no cleaning up.
mote_status_t mote_begin_install(struct mote_vm_t *vm, uint32_t length);

// Takes the package's next bytes, in pieces of any size, and says how many it took. It stops short
// after an erase, but always takes at least one.
mote_status_t mote_feed(struct mote_vm_t *vm, const void *bytes, size_t length, size_t *taken);

// Checks the package and, if it passes, puts it in place of any app of its name and starts it. A
// refusal changes nothing. It is MOTE_ERR_UNFINISHED many times first. `slot` may be NULL.
mote_status_t mote_finish_install(struct mote_vm_t *vm, uint8_t *slot);

// Moves what bytes it can through the port, and does a piece of any request. Call it before each
// step, and do not sleep while it is busy.
mote_status_t mote_serve_link(struct mote_vm_t *vm, bool *is_busy);

// Starts an app that is not running, without waiting for its back-off.
mote_status_t mote_start_app(struct mote_vm_t *vm, const char *name);

// Ends an app's processes. It stays stopped through a reset.
mote_status_t mote_stop_app(struct mote_vm_t *vm, const char *name);

// Removes an app, with its data.
mote_status_t mote_remove_app(struct mote_vm_t *vm, const char *name);

// Frees an app's previous version, without waiting for its probation to end.
mote_status_t mote_keep_app(struct mote_vm_t *vm, const char *name);

// Gives what `mote_call` and its kin take, or MOTE_ERR_ENDED if the app is not running. That is
// stale once the app stops, crashes or is updated, until this gives the number out again.
mote_status_t mote_find_app(struct mote_vm_t *vm, const char *name, mote_app_t *app);

// Why a function of the device last gave MOTE_ERR_REFUSED. `mote_error` has the text.
mote_status_t mote_last_refusal(struct mote_vm_t *vm, struct mote_refusal_t *refusal);

mote_status_t mote_device_report(struct mote_vm_t *vm, struct mote_device_report_t *report);

// The name of the app in a slot. An empty slot is refused, with MOTE_CAUSE_NO_SUCH_APP.
mote_status_t mote_app_name(struct mote_vm_t *vm, uint8_t slot, struct mote_name_t *name);

// It is MOTE_ERR_UNFINISHED while the device is moving a package.
mote_status_t mote_app_report(struct mote_vm_t *vm,
                              const char *name,
                              struct mote_app_report_t *report);

// An app's last crash, which is kept through resets and updates.
mote_status_t mote_last_crash(struct mote_vm_t *vm, const char *name, struct mote_crash_t *crash);

// Sends `{ channel, value }` to the process that listens to the channel, if one does. It may be
// called from an interrupt handler on the machine's own core, or on a computer from any thread,
// though not from a signal handler.
mote_status_t mote_post(struct mote_vm_t *vm, uint16_t channel, int32_t value);

// Whether an event is waiting. A bare loop asks with interrupts masked, just before it sleeps.
bool mote_has_events(const struct mote_vm_t *vm);

// How much of `mote_create`'s buffer goes to the control block and the pools, or 0 if `config` is NULL. The rest
// is the runtime's memory, as `mote run --memory` counts it. A buffer that is not aligned to 8
// bytes loses up to 7 more.
size_t mote_overhead(const struct mote_config_t *config);

// Makes a machine in a buffer, which is the machine's until `mote_destroy`. The buffer may have any
// alignment, and need not be zeroed. MOTE_ERR_MEMORY means that it is too small, and
// MOTE_ERR_ARGUMENT that the configuration lacks a function or a name, or passes a limit.
mote_status_t mote_create(void *buffer,
                          size_t size,
                          const struct mote_config_t *config,
                          struct mote_vm_t **vm);

// Unloads every app and runs every finaliser. The buffer is then the caller's again. While it is
// left as it is, any use of the machine is MOTE_ERR_STALE. A device's flash is not touched.
mote_status_t mote_destroy(struct mote_vm_t *vm);

// The text of the latest failure of a function that was given the machine or one of its scopes, or
// of an app that `mote_step` reported. It is never NULL, has at most 200 bytes, and changes at the
// next failure. `mote_post` leaves it alone.
const char *mote_error(const struct mote_vm_t *vm);

mote_status_t mote_statistics(struct mote_vm_t *vm, struct mote_statistics_t *statistics);

// A copy of the text. `mote_pool_string_value` makes a string without one.
mote_status_t mote_new_string(struct mote_scope_t scope,
                              const char *text,
                              size_t length,
                              mote_val_t *string);

// A `Uint8Array` with a copy of the bytes, or with zeros if `bytes` is NULL.
mote_status_t mote_new_buffer(struct mote_scope_t scope,
                              const void *bytes,
                              size_t length,
                              mote_val_t *buffer);

// An array.
mote_status_t mote_new_list(struct mote_scope_t scope,
                            const mote_val_t *items,
                            size_t count,
                            mote_val_t *list);

// An empty object, to fill with `mote_set`.
mote_status_t mote_new_object(struct mote_scope_t scope, mote_val_t *object);

mote_status_t mote_new_error(struct mote_scope_t scope, const char *message, mote_val_t *error);

// One of the functions in the tables, as a value.
mote_status_t mote_new_native(struct mote_scope_t scope,
                              const char *module,
                              const char *name,
                              mote_val_t *native);

// Wraps any pointer, as an object of the module with this name. That module's finaliser gets the
// pointer in the end, unless this fails.
mote_status_t mote_new_foreign(struct mote_scope_t scope,
                               const char *class_name,
                               void *pointer,
                               mote_val_t *object);

// Sets a property of a plain object, a foreign one or the global one. Outside a native, it is
// MOTE_ERR_BUSY unless the process is idle or has yet to start.
mote_status_t mote_set(struct mote_scope_t scope,
                       mote_val_t object,
                       const char *name,
                       mote_val_t value);

// A native's `this`.
mote_status_t mote_this(struct mote_scope_t scope, mote_val_t *value);

mote_status_t mote_argument_count(struct mote_scope_t scope, size_t *count);

// Undefined past the last.
mote_status_t mote_argument(struct mote_scope_t scope, size_t index, mote_val_t *value);

// Gives the status that a native returns to throw this value.
mote_status_t mote_throw(struct mote_scope_t scope, mote_val_t value);

// Gives the status that a native returns to throw an `Error` with this message.
mote_status_t mote_throw_error(struct mote_scope_t scope, const char *message);

// Charges the process for a native's long work, so that others get their turns.
mote_status_t mote_charge(struct mote_scope_t scope, uint32_t reductions);

// Copies the text into the pool, unless it is there already.
mote_key_t mote_pool_add_string(struct mote_vm_t *vm, const char *text);

// As `mote_pool_add_string`, with no copy. The text must stay as it is while the machine lives.
mote_key_t mote_pool_add_static(struct mote_vm_t *vm, const char *text);

// All NaNs are equal here, and the two zeros are not. The search is linear.
mote_key_t mote_pool_add_number(struct mote_vm_t *vm, double number);

// The text, which is good for as long as the machine, or NULL if the key is not a string's.
const char *mote_pool_string(const struct mote_vm_t *vm, mote_key_t key);

// The number, as a value.
mote_status_t mote_pool_number(const struct mote_vm_t *vm, mote_key_t key, mote_val_t *number);

// A foreign string that is read where it lies. Text that is not ASCII is copied.
mote_status_t mote_pool_string_value(struct mote_scope_t scope, mote_key_t key, mote_val_t *string);

// Lends bytes that stay as they are while the machine lives. A program's writes are ignored.
mote_key_t mote_lend_bytes(struct mote_vm_t *vm, const void *bytes, size_t length);

// Lends bytes, for as long as the machine lives, that both programs and the firmware may write.
// The firmware reads them through its own pointer, as `mote_bytes` refuses them.
mote_key_t mote_lend_shared(struct mote_vm_t *vm, void *bytes, size_t length);

// A `Uint8Array` over lent bytes.
mote_status_t mote_loan_value(struct mote_scope_t scope, mote_key_t key, mote_val_t *buffer);

// A native makes one, keeps it for a driver, and returns its value.
mote_status_t mote_new_promise(struct mote_scope_t scope, struct mote_promise_t *promise);

// Fulfils a promise, between steps. A value that is a handle must have been retained.
mote_status_t mote_resolve(struct mote_vm_t *vm, struct mote_promise_t promise, mote_val_t value);

// Rejects a promise with an `Error`, between steps.
mote_status_t mote_reject(struct mote_vm_t *vm, struct mote_promise_t promise, const char *message);

// Fulfils or rejects a promise with any value, from a scope in its process.
mote_status_t mote_settle(struct mote_scope_t scope,
                          struct mote_promise_t promise,
                          bool is_fulfilled,
                          mote_val_t value);

mote_status_t mote_kind(struct mote_scope_t scope, mote_val_t value, mote_kind_t *kind);

// Whether the value is of one of these kinds. A stale one is of none.
bool mote_is(struct mote_scope_t scope, mote_val_t value, mote_kind_t kinds);

// A string's text, with no NUL. It may lie in the runtime's memory, so it is good only until the
// scope is next used, or ends, and no function here takes it. A lone surrogate becomes U+FFFD.
mote_status_t mote_string(struct mote_scope_t scope,
                          mote_val_t string,
                          const char **text,
                          size_t *length);

// What a buffer holds. It is good for as long as `mote_string`'s text is.
mote_status_t mote_bytes(struct mote_scope_t scope,
                         mote_val_t buffer,
                         const uint8_t **bytes,
                         size_t *length);

// As `mote_bytes`, to write to. The buffer must not be a loan. Never give the pointer to a driver
// that keeps it: use `mote_lend_shared`.
mote_status_t mote_bytes_mut(struct mote_scope_t scope,
                             mote_val_t buffer,
                             uint8_t **bytes,
                             size_t *length);

// Copies a string's text, and a NUL. If they do not fit it copies nothing, and is MOTE_ERR_FULL.
// Either way it gives the length without the NUL, unless `length` is NULL.
mote_status_t mote_copy_string(struct mote_scope_t scope,
                               mote_val_t string,
                               char *to,
                               size_t capacity,
                               size_t *length);

// As `mote_copy_string`, for a buffer, and with no NUL.
mote_status_t mote_copy_bytes(struct mote_scope_t scope,
                              mote_val_t buffer,
                              void *to,
                              size_t capacity,
                              size_t *length);

// How many items a list has.
mote_status_t mote_length(struct mote_scope_t scope, mote_val_t list, uint32_t *length);

// An item of a list or of a typed array. Undefined past the last.
mote_status_t mote_item(struct mote_scope_t scope,
                        mote_val_t list,
                        uint32_t index,
                        mote_val_t *item);

// A property that is no getter's, of an object, a class or a function. Undefined if there is none.
mote_status_t mote_get(struct mote_scope_t scope,
                       mote_val_t object,
                       const char *name,
                       mote_val_t *value);

// A function, a class or a variable that the program has declared, or a property of the global
// object. Undefined if there is none.
mote_status_t mote_global(struct mote_scope_t scope, const char *name, mote_val_t *value);

// The global object.
mote_status_t mote_globals(struct mote_scope_t scope, mote_val_t *object);

// What a foreign object wraps. It is MOTE_ERR_TYPE unless the object is of this class.
mote_status_t mote_foreign(struct mote_scope_t scope,
                           mote_val_t object,
                           const char *class_name,
                           void **pointer);

mote_val_t mote_undefined(void);

mote_val_t mote_null(void);

mote_val_t mote_boolean(bool boolean);

mote_val_t mote_integer(int32_t integer);

// A whole number that fits in 32 bits becomes an integer.
mote_val_t mote_number(double number);

bool mote_is_undefined(mote_val_t value);

bool mote_is_null(mote_val_t value);

bool mote_is_boolean(mote_val_t value);

bool mote_is_integer(mote_val_t value);

// An integer is a number too.
bool mote_is_number(mote_val_t value);

mote_status_t mote_to_boolean(mote_val_t value, bool *boolean);

// Minus zero gives 0.
mote_status_t mote_to_integer(mote_val_t value, int32_t *integer);

mote_status_t mote_to_number(mote_val_t value, double *number);

// Visits a process between its turns, and gives what the visitor returns.
mote_status_t mote_enter(struct mote_vm_t *vm,
                         mote_pid_t process,
                         mote_visitor_t visitor,
                         void *context);

// The process that a scope is in.
mote_status_t mote_process(struct mote_scope_t scope, mote_pid_t *process);

// Gives a value that stays good in this process until it is released. The process does not end for
// lack of work meanwhile.
mote_status_t mote_retain(struct mote_scope_t scope, mote_val_t value, mote_val_t *retained);

// It does nothing to a good value that was not retained.
mote_status_t mote_release(struct mote_scope_t scope, mote_val_t value);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* MOTE_H */
