%% Data that all of an app's processes share. One hidden process holds it in a map, and runs the
%% funs that it is sent one at a time, so each is atomic and yet may be paused.
-module(mote_shared).

-export([call/1, watch/3, caller/0]).

-export_type([state/0]).

%% Each user's keys are pairs with a tag of its own.
-type state() :: #{{atom(), term()} => term()}.

%% How many milliseconds a caller waits before it looks whether the holder has run out of memory.
-define(PATIENCE, 1000).

%% Gives the fun the caller and the data. If it fails, nothing changes, and the error is `badarg`.
-spec call(fun((pid(), state()) -> {Result, state()})) -> Result.
call(Fun) ->
    Holder = mote_services:find(?MODULE, fun() -> serve(#{}) end),
    Tag = make_ref(),
    Holder ! {self(), Tag, Fun},
    await(Tag, Holder).

-spec await(reference(), pid()) -> term().
await(Tag, Holder) ->
    receive
        {Tag, ok, Result} -> Result;
        {Tag, error, Reason} -> error(Reason)
    after ?PATIENCE ->
        case mote_vm:is_alive(Holder) of
            true -> await(Tag, Holder);
            false -> error(system_limit)
        end
    end.

-spec serve(state()) -> no_return().
serve(State) ->
    receive
        {Caller, Tag, Fun} ->
            mote_state:set(caller, Caller, none),
            try Fun(Caller, State) of
                {Result, Changed} ->
                    Caller ! {Tag, ok, Result},
                    serve(Changed)
            catch
                error:Reason ->
                    Caller ! {Tag, error, refusal(Reason)},
                    serve(State)
            end;
        {'DOWN', _, _, Pid, _} when is_map_key({watched, Pid}, State) ->
            {Fun, Rest} = maps:take({watched, Pid}, State),
            serve(Fun(Pid, Rest));
        _ ->
            serve(State)
    end.

-spec refusal(term()) -> badarg | system_limit.
refusal(system_limit) -> system_limit;
refusal(_) -> badarg.

%% From within a call: has a fun change the data once a process has ended. Each has one such fun.
-spec watch(pid(), fun((pid(), state()) -> state()), state()) -> state().
watch(Pid, _, State) when is_map_key({watched, Pid}, State) ->
    State;
watch(Pid, Fun, State) ->
    _ = monitor(process, Pid),
    State#{{watched, Pid} => Fun}.

%% The process that the running code acts for.
-spec caller() -> pid().
caller() ->
    mote_state:get(caller, self()).
