%% Starting processes, and starting one afresh.
-module(mote_spawns).
-mote_provides(erlang).

-export([spawn/1, spawn/2, spawn/3, spawn/4, spawn_link/1, spawn_link/2, spawn_link/3]).
-export([spawn_link/4, spawn_monitor/1, spawn_monitor/2, spawn_monitor/3, spawn_monitor/4]).
-export([spawn_opt/2, spawn_opt/3, spawn_opt/4, spawn_opt/5, hibernate/0, hibernate/3]).

-compile({no_auto_import, [spawn/1, spawn/2, spawn/3, spawn/4]}).
-compile({no_auto_import, [spawn_link/1, spawn_link/2, spawn_link/3, spawn_link/4]}).
-compile({no_auto_import, [spawn_monitor/1, spawn_monitor/2, spawn_monitor/3, spawn_monitor/4]}).
-compile({no_auto_import, [spawn_opt/2, spawn_opt/3, spawn_opt/4, spawn_opt/5]}).

-include("mote_kernel.hrl").

-define(IS_CALL(M, F, A), (is_atom(M) andalso is_atom(F) andalso length(A) >= 0)).

-spec spawn(function()) -> pid().
spawn(Fun) when is_function(Fun) -> mote_children:start(Fun, 0);
spawn(Other) -> error(badarg, [Other]).

-spec spawn(node(), function()) -> pid().
spawn(Node, Fun) ->
    spawn(on(Node, Fun)).

-spec spawn(module(), atom(), list()) -> pid().
spawn(M, F, A) when ?IS_CALL(M, F, A) -> mote_children:start(call(M, F, A), 0, named(M, F, A));
spawn(M, F, A) -> error(badarg, [M, F, A]).

-spec spawn(node(), module(), atom(), list()) -> pid().
spawn(Node, M, F, A) when Node =:= node() -> spawn(M, F, A);
spawn(Node, M, F, A) -> spawn(Node, call(M, F, A)).

-spec spawn_link(function()) -> pid().
spawn_link(Fun) when is_function(Fun) -> mote_children:start(Fun, ?SPAWN_LINKED);
spawn_link(Other) -> error(badarg, [Other]).

-spec spawn_link(node(), function()) -> pid().
spawn_link(Node, Fun) ->
    spawn_link(on(Node, Fun)).

-spec spawn_link(module(), atom(), list()) -> pid().
spawn_link(M, F, A) when ?IS_CALL(M, F, A) ->
    mote_children:start(call(M, F, A), ?SPAWN_LINKED, named(M, F, A));
spawn_link(M, F, A) ->
    error(badarg, [M, F, A]).

-spec spawn_link(node(), module(), atom(), list()) -> pid().
spawn_link(Node, M, F, A) when Node =:= node() -> spawn_link(M, F, A);
spawn_link(Node, M, F, A) -> spawn_link(Node, call(M, F, A)).

-spec spawn_monitor(function()) -> {pid(), reference()}.
spawn_monitor(Fun) when is_function(Fun) ->
    mote_children:start_monitored(Fun, 0, [], {'DOWN', none});
spawn_monitor(Other) ->
    error(badarg, [Other]).

-spec spawn_monitor(node(), function()) -> {pid(), reference()}.
spawn_monitor(Node, Fun) ->
    spawn_monitor(on(Node, Fun)).

-spec spawn_monitor(module(), atom(), list()) -> {pid(), reference()}.
spawn_monitor(M, F, A) when ?IS_CALL(M, F, A) ->
    mote_children:start_monitored(call(M, F, A), 0, named(M, F, A), {'DOWN', none});
spawn_monitor(M, F, A) ->
    error(badarg, [M, F, A]).

-spec spawn_monitor(node(), module(), atom(), list()) -> {pid(), reference()}.
spawn_monitor(Node, M, F, A) when Node =:= node() -> spawn_monitor(M, F, A);
spawn_monitor(Node, M, F, A) -> spawn_monitor(Node, call(M, F, A)).

-spec spawn_opt(function(), list()) -> pid() | {pid(), reference()}.
spawn_opt(Fun, []) when is_function(Fun) ->
    mote_children:start(Fun, 0);
spawn_opt(Fun, Options) ->
    case is_function(Fun) andalso mote_children:start_with(Options, Fun, []) of
        false -> error(badarg, [Fun, Options]);
        Started -> Started
    end.

-spec spawn_opt(node(), function(), list()) -> pid() | {pid(), reference()}.
spawn_opt(Node, Fun, Options) ->
    spawn_opt(on(Node, Fun), Options).

-spec spawn_opt(module(), atom(), list(), list()) -> pid() | {pid(), reference()}.
spawn_opt(M, F, A, Options) when ?IS_CALL(M, F, A) ->
    case mote_children:start_with(Options, call(M, F, A), named(M, F, A)) of
        false -> error(badarg, [M, F, A, Options]);
        Started -> Started
    end;
spawn_opt(M, F, A, Options) ->
    error(badarg, [M, F, A, Options]).

-spec spawn_opt(node(), module(), atom(), list(), list()) -> pid() | {pid(), reference()}.
spawn_opt(Node, M, F, A, Options) when Node =:= node() -> spawn_opt(M, F, A, Options);
spawn_opt(Node, M, F, A, Options) -> spawn_opt(Node, call(M, F, A), Options).

-spec call(module(), atom(), list()) -> fun(() -> term()).
call(M, F, A) ->
    fun() -> apply(M, F, A) end.

%% Only a program that can ask for a process's initial call pays to keep it.
-spec named(module(), atom(), list()) -> [{initial_call, mfa()}].
named(M, F, A) ->
    case mote_link:is_linked(erlang, process_info, 2) of
        true -> [{initial_call, {M, F, length(A)}}];
        false -> []
    end.

%% No other node can be reached.
-spec on(term(), term()) -> term().
on(Node, Fun) when Node =:= node() -> Fun;
on(Node, Fun) when is_atom(Node), is_function(Fun) -> fun() -> exit(noconnection) end;
on(Node, Fun) -> error(badarg, [Node, Fun]).

-spec hibernate(module(), atom(), list()) -> no_return().
hibernate(M, F, A) when ?IS_CALL(M, F, A) ->
    mote_vm:restart(fun() ->
        hibernate(),
        apply(M, F, A)
    end);
hibernate(M, F, A) ->
    error(badarg, [M, F, A]).

-spec hibernate() -> ok.
hibernate() ->
    mote_vm:fetch_mail(),
    case mote_vm:queue() of
        [] ->
            mote_vm:collect(0),
            mote_vm:await(infinity),
            hibernate();
        _ ->
            ok
    end.
