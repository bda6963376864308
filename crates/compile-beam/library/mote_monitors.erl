%% Monitors and aliases.
-module(mote_monitors).
-mote_provides(erlang).

-export([monitor/2, monitor/3, demonitor/1, demonitor/2, alias/0, alias/1, unalias/1]).

-compile({no_auto_import, [monitor/2, monitor/3, demonitor/1, demonitor/2]}).
-compile({no_auto_import, [alias/0, alias/1, unalias/1]}).

-spec monitor(atom(), term()) -> reference().
monitor(Type, Item) ->
    case start(Type, Item, {'DOWN', none}) of
        error -> error(badarg, [Type, Item]);
        Reference -> Reference
    end.

-spec monitor(atom(), term(), list()) -> reference().
monitor(Type, Item, Options) ->
    case start(Type, Item, mote_options:monitor(Options)) of
        error -> error(badarg, [Type, Item, Options]);
        Reference -> Reference
    end.

-spec start(term(), term(), {term(), atom()} | error) -> reference() | error.
start(process, Pid, {Tag, Aliasing}) when is_pid(Pid) ->
    watch(Pid, {Tag, Pid, Aliasing});
start(process, Name, Options) when is_atom(Name) ->
    start(process, {Name, node()}, Options);
start(process, {Name, Node} = Item, {Tag, Aliasing}) when is_atom(Name), Node =:= node() ->
    watch(mote_vm:whereis(Name), {Tag, Item, Aliasing});
start(_, _, _) ->
    error.

-spec watch(pid() | undefined, tuple()) -> reference().
watch(Pid, _) when Pid =:= self() ->
    %% As on OTP, this makes no monitor, and so no alias.
    mote_vm:reference([]);
watch(Pid, Watch) ->
    Reference =
        case Watch of
            {_, _, none} -> mote_vm:reference([]);
            _ -> mote_vm:reference(self())
        end,
    is_pid(Pid) andalso mote_signals:settle(Pid),
    mote_watches:add(Reference, Pid, Watch),
    Reference.

-spec demonitor(reference()) -> true.
demonitor(Reference) when is_reference(Reference) ->
    mote_watches:remove(Reference),
    true;
demonitor(Other) ->
    error(badarg, [Other]).

-spec demonitor(reference(), [flush | info]) -> boolean().
demonitor(Reference, Options) ->
    case is_reference(Reference) andalso demonitor_options(Options, false, false) of
        {Flushes, Informs} ->
            mote_watches:remove(Reference) orelse
                begin
                    Flushes andalso flush(Reference),
                    not Informs
                end;
        false ->
            error(badarg, [Reference, Options])
    end.

-spec demonitor_options(term(), boolean(), boolean()) -> {boolean(), boolean()} | false.
demonitor_options([], Flushes, Informs) -> {Flushes, Informs};
demonitor_options([flush | Rest], _, Informs) -> demonitor_options(Rest, true, Informs);
demonitor_options([info | Rest], Flushes, _) -> demonitor_options(Rest, Flushes, true);
demonitor_options(_, _, _) -> false.

-spec flush(reference()) -> ok.
flush(Reference) ->
    receive
        {_, Reference, _, _, _} -> ok
    after 0 -> ok
    end.

-spec alias() -> reference().
alias() ->
    alias([]).

-spec alias([explicit_unalias | reply]) -> reference().
alias(Options) ->
    case aliasing(Options, explicit_unalias) of
        error ->
            error(badarg, [Options]);
        Aliasing ->
            Alias = mote_vm:reference(self()),
            mote_watches:record(Alias, none, {none, none, Aliasing}),
            Alias
    end.

-spec aliasing(term(), atom()) -> atom().
aliasing([], Aliasing) -> Aliasing;
aliasing([Next | Rest], _) when Next =:= explicit_unalias; Next =:= reply -> aliasing(Rest, Next);
aliasing(_, _) -> error.

-spec unalias(reference()) -> boolean().
unalias(Alias) when is_reference(Alias) -> mote_watches:unalias(Alias);
unalias(Other) -> error(badarg, [Other]).
