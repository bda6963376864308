%% The functions of `timer` that need its server, which has no `kernel_sup` to start under.
-module(timer_server_calls).
-export([start/0, tell/2]).

start() ->
    {ok, Interval} = timer:send_interval(1, tick),
    show([next(), next(), timer:cancel(Interval)]),
    {ok, _} = timer:apply_after(1, ?MODULE, tell, [self(), applied]),
    receive applied -> show(applied) end,
    register(timer_test, self()),
    {ok, _} = timer:send_after(1, timer_test, by_name),
    receive by_name -> show(by_name) end,
    show(fate(fun() -> timer:kill_after(1) end)),
    show(fate(fun() -> timer:exit_after(1, overdue) end)).

tell(Pid, Message) -> Pid ! Message.

next() -> receive Message -> Message end.

fate(Fun) ->
    {_, Monitor} = spawn_monitor(fun() -> Fun(), timer:sleep(infinity) end),
    receive {'DOWN', Monitor, _, _, Reason} -> Reason end.

show(Term) -> io:write(Term), io:nl().
