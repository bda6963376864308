%% Global names where there is one node: any term may be one, within the app.
-module(mote_global).
-mote_replaces(global).

-export([register_name/2, re_register_name/2, unregister_name/1, whereis_name/1]).
-export([registered_names/0, send/2, sync/0]).

-spec register_name(term(), pid()) -> yes | no.
register_name(Name, Pid) when is_pid(Pid) ->
    mote_services:run(?MODULE, fun() ->
        case [taken || {Key, Holder} <- living(), Key =:= Name orelse Holder =:= Pid] of
            [] -> give(Name, Pid);
            _ -> no
        end
    end).

-spec re_register_name(term(), pid()) -> yes.
re_register_name(Name, Pid) when is_pid(Pid) ->
    mote_services:run(?MODULE, fun() -> give(Name, Pid) end).

-spec give(term(), pid()) -> yes.
give(Name, Pid) ->
    put(Name, Pid),
    yes.

%% Forgets the names of processes that have ended, and gives the rest.
-spec living() -> [{term(), pid()}].
living() ->
    _ = [erase(Name) || {Name, Pid} <- get(), not mote_vm:is_alive(Pid)],
    get().

-spec unregister_name(term()) -> ok.
unregister_name(Name) ->
    mote_services:run(?MODULE, fun() -> erase(Name) end),
    ok.

-spec whereis_name(term()) -> pid() | undefined.
whereis_name(Name) ->
    Pid = mote_services:get(?MODULE, Name, undefined),
    case is_pid(Pid) andalso mote_vm:is_alive(Pid) of
        true -> Pid;
        false -> undefined
    end.

-spec registered_names() -> [term()].
registered_names() ->
    [Name || {Name, _} <- mote_services:run(?MODULE, fun living/0)].

-spec send(term(), term()) -> pid().
send(Name, Message) ->
    case whereis_name(Name) of
        undefined ->
            exit({badarg, {Name, Message}});
        Pid ->
            Pid ! Message,
            Pid
    end.

-spec sync() -> ok.
sync() ->
    ok.
