%% The options and flags that monitors and processes take in more than one place.
-module(mote_options).

-export([monitor/1, default/1, check/2, set/2]).

-compile({no_auto_import, [monitor/3]}).

-include("mote_kernel.hrl").

-define(NO_HEAP_LIMIT, #{size => 0, kill => true, error_logger => true}).
-define(MOST_WORDS, (1 bsl 27)).

%% The tag of the monitor's message, and how it is an alias.
-spec monitor(term()) -> {term(), atom()} | error.
monitor(Options) ->
    monitor(Options, 'DOWN', none).

-spec monitor(term(), term(), atom()) -> {term(), atom()} | error.
monitor([], Tag, Aliasing) ->
    {Tag, Aliasing};
monitor([{alias, How} | Rest], Tag, _) when
    How =:= demonitor; How =:= explicit_unalias; How =:= reply_demonitor
->
    monitor(Rest, Tag, How);
monitor([{tag, Tag} | Rest], _, Aliasing) ->
    monitor(Rest, Tag, Aliasing);
monitor(_, _, _) ->
    error.

-spec default(atom()) -> term().
default(priority) -> normal;
default(max_heap_size) -> ?NO_HEAP_LIMIT;
default(message_queue_data) -> on_heap;
default(error_handler) -> error_handler;
default(fullsweep_after) -> 0;
default(min_heap_size) -> 0;
default(min_bin_vheap_size) -> 0;
default(save_calls) -> 0;
default(_) -> false.

%% A flag's value in the form that is kept.
-spec check(term(), term()) -> {ok, term()} | error.
check(priority, Level) when Level =:= low; Level =:= normal; Level =:= high; Level =:= max ->
    {ok, Level};
check(max_heap_size, #{size := Words} = Limit) when is_integer(Words), Words >= 0 ->
    Kills = maps:get(kill, Limit, true),
    Logs = maps:get(error_logger, Limit, true),
    if
        is_boolean(Kills), is_boolean(Logs) ->
            {ok, #{size => Words, kill => Kills, error_logger => Logs}};
        true ->
            error
    end;
check(max_heap_size, Words) when is_integer(Words) ->
    check(max_heap_size, #{size => Words});
check(message_queue_data, Where) when Where =:= on_heap; Where =:= off_heap ->
    {ok, Where};
check(Flag, Value) ->
    case default(Flag) of
        0 when is_integer(Value), Value >= 0, Value < ?MOST_WORDS -> {ok, Value};
        false when is_boolean(Value), Flag =:= trap_exit orelse Flag =:= sensitive -> {ok, Value};
        false when is_boolean(Value), Flag =:= async_dist -> {ok, Value};
        _ -> error
    end.

%% Sets a checked flag of the caller's, and gives the value that there was.
-spec set(atom(), term()) -> term().
set(Flag, Value) ->
    take_effect(Flag, Value),
    mote_state:set(Flag, Value, default(Flag)).

-spec take_effect(atom(), term()) -> term().
take_effect(priority, low) ->
    mote_vm:set_priority(3);
take_effect(priority, normal) ->
    mote_vm:set_priority(2);
take_effect(priority, _) ->
    mote_vm:set_priority(1);
take_effect(max_heap_size, #{size := Words, kill := Kills}) ->
    IsLimited = Kills andalso Words > 0 andalso Words < ?MOST_WORDS,
    mote_vm:set_quota(
        case IsLimited of
            true -> Words * ?WORD_BYTES;
            false -> 0
        end
    );
take_effect(min_heap_size, Words) ->
    mote_vm:collect(Words);
take_effect(_, _) ->
    none.
