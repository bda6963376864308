%% Registered names, which the kernel keeps for each app, and sending.
-module(mote_names).
-mote_provides(erlang).

-export([register/2, unregister/1, whereis/1, registered/0, processes/0]).
-export([send/3, send_nosuspend/2, send_nosuspend/3]).

-compile({no_auto_import, [register/2, unregister/1, whereis/1, registered/0, processes/0]}).

-include("mote_kernel.hrl").

-spec register(atom(), pid()) -> true.
register(Name, Pid) ->
    IsValid = is_atom(Name) andalso Name =/= undefined andalso is_pid(Pid),
    case IsValid andalso mote_vm:register(Name, Pid) of
        true -> true;
        false -> error(badarg, [Name, Pid]);
        undefined -> error(system_limit, [Name, Pid])
    end.

-spec unregister(atom()) -> true.
unregister(Name) ->
    (is_atom(Name) andalso mote_vm:unregister(Name)) orelse error(badarg, [Name]).

-spec whereis(atom()) -> pid() | undefined.
whereis(Name) when is_atom(Name) -> mote_vm:whereis(Name);
whereis(Other) -> error(badarg, [Other]).

-spec registered() -> [atom()].
registered() ->
    [mote_vm:atom(Text) || Pid <- processes(), Text <- [mote_vm:name(Pid)], is_binary(Text)].

-spec processes() -> [pid()].
processes() ->
    processes_from(1, []).

-spec processes_from(pos_integer(), [pid()]) -> [pid()].
processes_from(Place, Found) ->
    case mote_vm:process_at(Place) of
        undefined ->
            lists:reverse(Found);
        false ->
            processes_from(Place + 1, Found);
        Pid ->
            case mote_vm:details(Pid) of
                #details{is_hidden = false} -> processes_from(Place + 1, [Pid | Found]);
                _ -> processes_from(Place + 1, Found)
            end
    end.

-spec send(term(), term(), list()) -> ok | noconnect.
send(To, Message, Options) ->
    are_send_options(Options) orelse error(badarg, [To, Message, Options]),
    To ! Message,
    case To of
        {_, Node} when Node =/= node() ->
            case lists:member(noconnect, Options) of
                true -> noconnect;
                false -> ok
            end;
        _ ->
            ok
    end.

-spec are_send_options(term()) -> boolean().
are_send_options([Option | Rest]) when Option =:= noconnect; Option =:= nosuspend ->
    are_send_options(Rest);
are_send_options(Rest) ->
    Rest =:= [].

-spec send_nosuspend(term(), term()) -> boolean().
send_nosuspend(To, Message) ->
    send_nosuspend(To, Message, []).

-spec send_nosuspend(term(), term(), list()) -> boolean().
send_nosuspend(To, Message, Options) ->
    send(To, Message, Options) =:= ok.
