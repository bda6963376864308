%% Gives a new process its ties and its settings before anything else can happen to it.
-module(mote_children).

-export([start/2, start/3, start_monitored/4, start_with/3, start_hidden/1]).

-include("mote_kernel.hrl").
-include("mote_engine.hrl").

-type settings() :: [{atom(), term()}].

-spec start(function(), non_neg_integer()) -> pid().
start(Fun, Flags) ->
    case mote_link:is_linked(erlang, group_leader, 2) of
        false -> started(mote_vm:spawn(Fun, Flags));
        true -> start(Fun, Flags, [])
    end.

-spec start(function(), non_neg_integer(), settings()) -> pid().
start(Fun, Flags, Settings) ->
    started(attempt(Fun, Flags, with_leader(Settings))).

-spec start_monitored(function(), non_neg_integer(), settings(), {term(), atom()}) ->
    {pid(), reference()}.
start_monitored(Fun, Flags, Settings, {Tag, Aliasing}) ->
    Reference = mote_vm:reference(self()),
    WasHeld = mote_vm:hold_signals(true),
    Pid = attempt(Fun, Flags bor ?SPAWN_MONITORED, with_leader(Settings)),
    is_pid(Pid) andalso mote_watches:record(Reference, Pid, {Tag, Pid, Aliasing}),
    mote_vm:hold_signals(WasHeld),
    {started(Pid), Reference}.

%% With the options of `spawn_opt`. It gives `false` if they are bad.
-spec start_with(term(), function(), settings()) -> pid() | {pid(), reference()} | false.
start_with(Options, Fun, Settings) ->
    case options(Options, 0, Settings, none) of
        {Flags, All, none} -> start(Fun, Flags, All);
        {Flags, All, {_, _} = Monitor} -> start_monitored(Fun, Flags, All, Monitor);
        _ -> false
    end.

-spec options(term(), non_neg_integer(), settings(), term()) -> tuple() | error.
options([], Flags, Settings, Monitor) ->
    {Flags, Settings, Monitor};
options([link | Rest], _, Settings, Monitor) ->
    options(Rest, ?SPAWN_LINKED, Settings, Monitor);
options([monitor | Rest], Flags, Settings, _) ->
    options(Rest, Flags, Settings, {'DOWN', none});
options([{monitor, Options} | Rest], Flags, Settings, _) ->
    options(Rest, Flags, Settings, mote_options:monitor(Options));
options([{Flag, Value} | Rest], Flags, Settings, Monitor) when Flag =/= trap_exit ->
    case mote_options:check(Flag, Value) of
        {ok, Checked} -> options(Rest, Flags, [{Flag, Checked} | Settings], Monitor);
        error -> error
    end;
options(_, _, _, _) ->
    error.

%% A hidden process is not listed or counted, and does not keep its app alive.
-spec start_hidden(fun(() -> term())) -> pid().
start_hidden(Fun) ->
    started(mote_vm:spawn(Fun, ?SPAWN_HIDDEN)).

-spec with_leader(settings()) -> settings().
with_leader(Settings) ->
    case mote_vm:local(?STATE) of
        #{group_leader := Leader} -> [{group_leader, Leader} | Settings];
        _ -> Settings
    end.

-spec attempt(function(), non_neg_integer(), settings()) -> pid() | undefined.
attempt(Fun, Flags, []) ->
    mote_vm:spawn(Fun, Flags);
attempt(Fun, Flags, Settings) ->
    Start = fun() ->
        adopt(Settings),
        mote_vm:hold_signals(false),
        Fun()
    end,
    mote_vm:spawn(Start, Flags bor ?SPAWN_HOLDING).

%% The first of them was given last, and so counts.
-spec adopt(settings()) -> term().
adopt([]) ->
    ok;
adopt([{Flag, Value} | Earlier]) ->
    adopt(Earlier),
    mote_options:set(Flag, Value).

-spec started(pid() | undefined) -> pid().
started(undefined) -> error(system_limit);
started(Pid) -> Pid.
