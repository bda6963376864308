%% Spawning with the outcome as a message. On one node it is known at once.
-module(mote_spawn_requests).
-mote_provides(erlang).

-export([spawn_request/1, spawn_request/2, spawn_request/3, spawn_request/4, spawn_request/5]).
-export([spawn_request_abandon/1]).

-compile({no_auto_import, [spawn_request/1, spawn_request/2, spawn_request/3]}).
-compile({no_auto_import, [spawn_request/4, spawn_request/5, spawn_request_abandon/1]}).

-spec spawn_request(function()) -> reference().
spawn_request(Fun) ->
    spawn_request(node(), Fun, []).

-spec spawn_request(function() | node(), list() | function()) -> reference().
spawn_request(Node, Fun) when is_atom(Node) -> spawn_request(Node, Fun, []);
spawn_request(Fun, Options) -> spawn_request(node(), Fun, Options).

-spec spawn_request(atom(), function() | atom(), list()) -> reference().
spawn_request(Node, Fun, Options) when is_function(Fun, 0) ->
    spawn_request(Node, erlang, apply, [Fun, []], Options);
spawn_request(M, F, A) ->
    spawn_request(node(), M, F, A, []).

-spec spawn_request(atom(), atom(), atom() | list(), list()) -> reference().
spawn_request(Node, M, F, A) when is_atom(F) -> spawn_request(Node, M, F, A, []);
spawn_request(M, F, A, Options) -> spawn_request(node(), M, F, A, Options).

-spec spawn_request(node(), module(), atom(), list(), list()) -> reference().
spawn_request(Node, M, F, A, Options) when
    is_atom(Node), is_atom(M), is_atom(F), length(A) >= 0, length(Options) >= 0
->
    Tag = lists:last([spawn_reply | [It || {reply_tag, It} <- Options]]),
    When = lists:last([yes | [It || {reply, It} <- Options]]),
    Rest = [Option || Option <- Options, not is_about_reply(Option)],
    mote_vm:fetch_mail(),
    %% The reply comes before anything that the child sends.
    WasHeld = mote_vm:hold_signals(true),
    {Id, Outcome, Detail} = start(Node, M, F, A, Rest),
    IsWanted = lists:member({When, Outcome}, [{success_only, ok}, {error_only, error}]),
    (IsWanted orelse When =:= yes) andalso mote_vm:enqueue({Tag, Id, Outcome, Detail}),
    mote_vm:hold_signals(WasHeld),
    Id;
spawn_request(Node, M, F, A, Options) ->
    error(badarg, [Node, M, F, A, Options]).

-spec is_about_reply(term()) -> boolean().
is_about_reply({reply_tag, _}) -> true;
is_about_reply({reply, When}) -> lists:member(When, [yes, no, error_only, success_only]);
is_about_reply(_) -> false.

-spec start(node(), module(), atom(), list(), list()) -> {reference(), ok | error, term()}.
start(Node, M, F, A, Options) when Node =:= node() ->
    try spawn_opt(M, F, A, Options) of
        {Pid, Monitor} -> {Monitor, ok, Pid};
        Pid -> {make_ref(), ok, Pid}
    catch
        error:badarg -> {make_ref(), error, badopt};
        error:system_limit -> {make_ref(), error, system_limit}
    end;
start(_, _, _, _, _) ->
    {make_ref(), error, noconnection}.

-spec spawn_request_abandon(reference()) -> false.
spawn_request_abandon(Id) when is_reference(Id) -> false;
spawn_request_abandon(Other) -> error(badarg, [Other]).
