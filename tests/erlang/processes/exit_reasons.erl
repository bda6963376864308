%% The exact reasons that the runtime gives a process.
-module(exit_reasons).
-export([start/0, hoard/1]).

start() ->
    logger:set_primary_config(level, none),
    Limit = {max_heap_size, #{size => 1000, error_logger => false}},
    show(fate(spawn_opt(?MODULE, hoard, [[]], [monitor, Limit]))),
    show(fate(spawn_monitor(?MODULE, absent, [1]))),
    {badarg, Trace} = fate(spawn_monitor(fun() -> nobody ! message, hoard([]) end)),
    show([Module || {Module, _, _, _} <- Trace]).

hoard(Kept) -> hoard([erlang:make_tuple(100, 0) | Kept]).

fate({_, Monitor}) -> receive {'DOWN', Monitor, _, _, Reason} -> Reason end.

show(Term) -> io:write(Term), io:nl().
