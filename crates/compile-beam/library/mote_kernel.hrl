%% What the natives that call the kernel take and give.

%% How a process ends, as the kernel numbers it.
-define(NORMAL, 0).
-define(UNCAUGHT, 1).
-define(KILLED, 4).
-define(EXITED, 5).
-define(LINKED, 6).

%% The flags of `mote_vm:spawn/2`.
-define(SPAWN_LINKED, 1).
-define(SPAWN_MONITORED, 2).
-define(SPAWN_HIDDEN, 4).
-define(SPAWN_HOLDING, 8).

-define(WORD_BYTES, 4).

%% What `mote_vm:details/1` gives of a living process.
-record(details, {
    is_waiting :: boolean(),
    is_hidden :: boolean(),
    is_first :: boolean(),
    ties :: non_neg_integer(),
    block_bytes :: non_neg_integer(),
    stack_bytes :: non_neg_integer(),
    total_bytes :: non_neg_integer()
}).

%% What `mote_vm:statistics/0` gives. The first two are the app's, and the last the machine's.
-record(statistics, {
    processes :: non_neg_integer(),
    bytes :: non_neg_integer(),
    reductions :: non_neg_integer()
}).
