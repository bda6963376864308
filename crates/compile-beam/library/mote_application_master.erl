%% The process that calls an application's module, and is the parent of its top supervisor.
-module(mote_application_master).

-export([start/1, stop/1]).

-spec start({module(), term()}) -> {ok, pid()} | {error, term()}.
start({Module, Argument}) ->
    Caller = self(),
    {Master, Monitor} = spawn_monitor(fun() -> run(Caller, Module, Argument) end),
    receive
        {Master, started} ->
            demonitor(Monitor, [flush]),
            {ok, Master};
        {'DOWN', Monitor, _, _, Reason} ->
            {error, Reason}
    end.

-spec stop(pid()) -> ok.
stop(Master) ->
    Monitor = monitor(process, Master),
    Master ! {?MODULE, stop},
    receive
        {'DOWN', Monitor, _, _, _} -> ok
    end.

-spec run(pid(), module(), term()) -> term().
run(Caller, Module, Argument) ->
    process_flag(trap_exit, true),
    Call = {Module, start, [normal, Argument]},
    {Top, State} =
        try Module:start(normal, Argument) of
            {ok, Pid} -> {Pid, []};
            {ok, Pid, Given} -> {Pid, Given};
            {error, Refusal} -> exit({Refusal, Call});
            Other -> exit({bad_return, {Call, Other}})
        catch
            Class:Reason:Trace ->
                exit({bad_return, {Call, mote_errors:caught(Class, Reason, {Class, Trace})}})
        end,
    link(Top),
    Caller ! {self(), started},
    receive
        {?MODULE, stop} ->
            Prepared = prepare(Module, State),
            exit(Top, shutdown),
            receive
                {'EXIT', Top, _} -> Module:stop(Prepared)
            end;
        {'EXIT', Top, _} ->
            Module:stop(prepare(Module, State))
    end.

-spec prepare(module(), term()) -> term().
prepare(Module, State) ->
    case erlang:function_exported(Module, prep_stop, 1) of
        true -> Module:prep_stop(State);
        false -> State
    end.
