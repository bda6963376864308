%% Hidden processes that serve a whole app, each started when it is first needed.
-module(mote_services).

-export([find/2, run/2, get/3]).

-include("mote_kernel.hrl").

%% The process of this name, which is started with the fun if there is none.
-spec find(atom(), fun(() -> term())) -> pid().
find(Name, Fun) ->
    case mote_vm:whereis(Name) of
        undefined ->
            Pid = mote_children:start_hidden(Fun),
            case mote_vm:register(Name, Pid) of
                true ->
                    Pid;
                Refusal ->
                    mote_vm:stop(Pid, ?NORMAL, <<>>),
                    Refusal =:= undefined andalso error(system_limit),
                    find(Name, Fun)
            end;
        Pid ->
            Pid
    end.

%% Runs a fun, with no other at the same time, in a process whose dictionary is the app's settings.
-spec run(atom(), fun(() -> Answer)) -> Answer.
run(Name, Fun) ->
    case mote_signals:ask(find(Name, fun idle/0), Fun) of
        {ok, Answer} -> Answer;
        gone -> error(system_limit)
    end.

%% Reads one of those settings, and starts no process to do so.
-spec get(atom(), term(), term()) -> term().
get(Name, Key, Default) ->
    case mote_vm:whereis(Name) =/= undefined andalso run(Name, fun() -> {get(Key)} end) of
        {Value} when Value =/= undefined -> Value;
        _ -> Default
    end.

-spec idle() -> no_return().
idle() ->
    receive
        _ -> idle()
    end.
