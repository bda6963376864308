%% In little memory: nothing leaks, a flood loses nothing, and a process that spins starves nobody.
%% flags: --memory 24k
-module(small_and_busy).
-export([start/0, init/1, handle_call/3, handle_cast/2]).

start() ->
    {ok, Server} = gen_server:start(?MODULE, 0, []),
    repeat(1000, fun() -> gen_server:call(Server, count) end),
    show({calls, gen_server:call(Server, count)}),
    repeat(1000, fun() -> erlang:cancel_timer(erlang:send_after(60000, Server, never)) end),
    repeat(1000, fun() -> spawn_monitor(fun() -> ok end), receive _ -> ok end end),

    Me = self(),
    spawn(fun() -> repeat(3000, fun() -> Me ! drop end), Me ! dry end),
    show({flood, drain(0)}),

    {Spinner, _} = spawn_opt(fun Spin() -> Spin() end, [monitor, {priority, high}]),
    erlang:send_after(1, Me, tick),
    receive tick -> exit(Spinner, enough) end,
    receive {'DOWN', _, _, _, Reason} -> show({spinner, Reason}) end.

show(Term) -> io:write(Term), io:nl().

repeat(0, _) -> ok;
repeat(Count, Fun) -> Fun(), repeat(Count - 1, Fun).

drain(Count) ->
    receive
        drop -> drain(Count + 1);
        dry -> Count
    end.

init(Count) -> {ok, Count}.

handle_call(count, _, Count) -> {reply, Count, Count + 1, hibernate}.

handle_cast(_, Count) -> {noreply, Count}.
