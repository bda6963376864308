%% What `os` can tell where there is no operating system: the time, and no environment.
-module(mote_os).
-mote_replaces(os).

-export([system_time/0, system_time/1, timestamp/0, perf_counter/0, perf_counter/1]).
-export([type/0, getenv/0, getenv/1, getenv/2]).

-spec system_time() -> integer().
system_time() ->
    erlang:system_time().

-spec system_time(erlang:time_unit()) -> integer().
system_time(Unit) ->
    erlang:system_time(Unit).

-spec timestamp() -> erlang:timestamp().
timestamp() ->
    erlang:timestamp().

-spec perf_counter() -> integer().
perf_counter() ->
    erlang:monotonic_time().

-spec perf_counter(erlang:time_unit()) -> integer().
perf_counter(Unit) ->
    erlang:monotonic_time(Unit).

-spec type() -> {none, mote}.
type() ->
    {none, mote}.

-spec getenv() -> [].
getenv() ->
    [].

-spec getenv(string()) -> false.
getenv(Name) ->
    getenv(Name, false).

-spec getenv(string(), Default) -> Default.
getenv(Name, Default) when is_list(Name) -> Default;
getenv(Name, Default) -> error(badarg, [Name, Default]).
