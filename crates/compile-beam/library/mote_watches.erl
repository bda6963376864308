%% A process's own records of its monitors and aliases.
%%
%% In its state, each reference leads to `{Pid, {Tag, Item, Aliasing}}`, with `none` for the pid of
%% what is only an alias. Each pid leads to the set of references that monitor it, which share one
%% tie in the kernel.
-module(mote_watches).

-export([add/3, record/3, remove/1, unalias/1, ended/2, deliver/2]).

-compile({no_auto_import, [unalias/1]}).

-include("mote_engine.hrl").

-type aliasing() :: none | explicit_unalias | demonitor | reply_demonitor | reply.
-type watch() :: {Tag :: term(), Item :: term(), aliasing()}.

%% The pid is `undefined` for a name that nobody has.
-spec add(reference(), pid() | undefined, watch()) -> term().
add(Reference, Pid, Watch) ->
    record(Reference, Pid, Watch),
    case is_pid(Pid) andalso mote_vm:tie(Pid, false) of
        true ->
            ok;
        false ->
            %% All that it sent comes before the news.
            mote_vm:fetch_mail(),
            WasHeld = mote_vm:hold_signals(true),
            fire(Reference, noproc),
            mote_vm:hold_signals(WasHeld);
        undefined ->
            remove(Reference),
            error(system_limit)
    end.

-spec record(reference(), pid() | undefined | none, watch()) -> term().
record(Reference, Pid, Watch) ->
    WasHeld = mote_vm:hold_signals(true),
    State = (mote_state:all())#{Reference => {Pid, Watch}},
    mote_vm:set_local(
        ?STATE,
        case State of
            #{Pid := Others} -> State#{Pid := Others#{Reference => []}};
            _ when is_pid(Pid) -> State#{Pid => #{Reference => []}};
            _ -> State
        end
    ),
    mote_vm:hold_signals(WasHeld).

%% Ends a monitor, and says whether there was one.
-spec remove(reference()) -> boolean().
remove(Reference) ->
    WasHeld = mote_vm:hold_signals(true),
    WasThere =
        case mote_vm:local(?STATE) of
            #{Reference := {Pid, Watch}} = State when Pid =/= none ->
                mote_state:replace(forget(Reference, Watch, release(Reference, Pid, State))),
                true;
            _ ->
                false
        end,
    mote_vm:hold_signals(WasHeld),
    WasThere.

-spec forget(reference(), watch(), map()) -> map().
forget(Reference, {_, _, explicit_unalias} = Watch, State) -> State#{Reference := {none, Watch}};
forget(Reference, _, State) -> maps:remove(Reference, State).

-spec release(reference(), pid() | undefined, map()) -> map().
release(Reference, Pid, State) ->
    case State of
        #{Pid := References} when map_size(References) > 1 ->
            State#{Pid := maps:remove(Reference, References)};
        #{Pid := _} ->
            mote_vm:untie(Pid, false),
            maps:remove(Pid, State);
        _ ->
            State
    end.

%% Ends an alias, and says whether there was one. Any monitor goes on.
-spec unalias(reference()) -> boolean().
unalias(Alias) ->
    WasHeld = mote_vm:hold_signals(true),
    WasThere =
        case mote_vm:local(?STATE) of
            #{Alias := {none, _}} = State ->
                mote_state:replace(maps:remove(Alias, State)),
                true;
            #{Alias := {Pid, {Tag, Item, Aliasing}}} = State when Aliasing =/= none ->
                mote_state:replace(State#{Alias := {Pid, {Tag, Item, none}}}),
                true;
            _ ->
                false
        end,
    mote_vm:hold_signals(WasHeld),
    WasThere.

-spec ended(pid(), term()) -> ok.
ended(Pid, Reason) ->
    case mote_vm:local(?STATE) of
        #{Pid := References} ->
            fire(mote_vm:map_key_at(References, 0), Reason),
            ended(Pid, Reason);
        _ ->
            ok
    end.

-spec fire(reference(), term()) -> term().
fire(Reference, Reason) ->
    case mote_vm:local(?STATE) of
        #{Reference := {Pid, {Tag, Item, _}}} when Pid =/= none ->
            mote_vm:enqueue({Tag, Reference, process, Item, Reason}),
            remove(Reference);
        _ ->
            false
    end.

-spec deliver(reference(), term()) -> term().
deliver(Alias, Message) ->
    case mote_vm:local(?STATE) of
        #{Alias := {_, {_, _, Aliasing}}} when Aliasing =/= none ->
            mote_vm:enqueue(Message),
            case Aliasing of
                reply_demonitor -> remove(Alias);
                reply -> unalias(Alias);
                _ -> false
            end;
        _ ->
            false
    end.
