%% What a process does about each signal, and sending to whatever is no pid.
-module(mote_signals).

-export([handle/1, send/2, ask/2, settle/1]).

-include("mote_kernel.hrl").

%% As in crates/kernel/src/listeners.rs.
-define(FIRST_INBOX, (16 bsl 24)).

-spec handle(term()) -> term().
handle({alias, Alias, Message}) ->
    mote_watches:deliver(Alias, Message);
handle({monitored, Pid, Reason}) ->
    mote_watches:ended(Pid, Reason);
handle({linked, Pid, Reason}) ->
    take_exit(Pid, Reason, ?LINKED);
handle({exit, Pid, normal}) when Pid =:= self() ->
    mote_state:get(trap_exit, false) orelse mote_process:finish(normal, ?NORMAL),
    take_exit(Pid, normal, ?EXITED);
handle({exit, Pid, Reason}) ->
    take_exit(Pid, Reason, ?EXITED);
handle({down, Pid, Text}) ->
    handle({monitored, Pid, reason(Text)});
handle({severed, Pid, Text}) ->
    handle({linked, Pid, reason(Text)});
handle({run, Fun}) ->
    Fun();
handle({data, Parcel}) ->
    mote_link:is_linked(mote_apps, listen, 0) andalso mote_apps:arrived(Parcel);
handle({event, Source, _}) when Source >= ?FIRST_INBOX ->
    mote_link:is_linked(mote_apps, listen, 0) andalso mote_apps:deliver();
handle({event, Source, _}) ->
    mote_link:is_linked(mote_device, open, 3) andalso mote_device:news(Source);
handle(_) ->
    ignored.

-spec take_exit(pid(), term(), non_neg_integer()) -> term().
take_exit(From, Reason, Failure) ->
    case mote_state:get(trap_exit, false) of
        true -> mote_vm:enqueue({'EXIT', From, Reason});
        false when Reason =:= normal -> ignored;
        false -> mote_process:finish(Reason, Failure)
    end.

%% Of a process that the kernel has ended, or that could not send its reason as a term.
-spec reason(binary()) -> atom().
reason(<<"out of memory">>) -> out_of_memory;
reason(<<"the package's code", _/binary>>) -> fault;
reason(Text) -> mote_vm:atom(Text).

-spec send(term(), Message) -> Message.
send(Alias, Message) when is_reference(Alias) ->
    case mote_vm:parts(Alias) of
        {_, _, _, []} -> false;
        {_, _, _, Owner} -> mote_vm:signal(Owner, {alias, Alias, Message})
    end,
    Message;
send({Name, Node}, Message) when is_atom(Name), is_atom(Node) ->
    case Node =:= node(self()) andalso mote_vm:whereis(Name) of
        Pid when is_pid(Pid) -> Pid ! Message;
        _ -> Message
    end;
send(Name, Message) ->
    case is_atom(Name) andalso mote_vm:whereis(Name) of
        Pid when is_pid(Pid) -> Pid ! Message;
        _ -> mote_vm:raise(error, badarg, {fun erlang:send/2, [Name, Message]})
    end.

%% Has a process run a fun, once it has had all that the caller sent before. The fun must neither
%% fail nor receive.
-spec ask(pid(), fun(() -> Answer)) -> {ok, Answer} | gone.
ask(Pid, Fun) when Pid =:= self() ->
    mote_vm:fetch_mail(),
    {ok, Fun()};
ask(Pid, Fun) ->
    Alias = mote_vm:reference(self()),
    mote_watches:add(Alias, Pid, {?MODULE, Pid, reply_demonitor}),
    mote_vm:signal(Pid, {run, fun() -> send(Alias, {Alias, Fun()}) end}),
    receive
        {Alias, Answer} -> {ok, Answer};
        {?MODULE, Alias, _, _, _} -> gone
    end.

%% Ties and liveness are the kernel's to tell, at once. They must not overtake an exit signal.
-spec settle(pid()) -> term().
settle(Pid) ->
    mote_link:is_linked(erlang, exit, 2) andalso mote_vm:is_unsettled(Pid) andalso
        ask(Pid, fun() -> ok end).
