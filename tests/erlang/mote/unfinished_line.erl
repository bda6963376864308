%% The library comes in the package, so a process may start a line and never finish it.
%% That must not keep the others, of this app or another, from writing.
-module(unfinished_line).
-export([start/0]).

start() ->
    interrupt(fun() -> receive after infinity -> ok end end),
    interrupt(fun Spin() -> Spin() end),
    interrupt(fun Yield() -> erlang:yield(), Yield() end),
    interrupt(fun Go() -> mote_vm:write(binary:copy(<<"\n">>, 200), 0, true), Go() end),
    ok.

interrupt(Then) ->
    Parent = self(),
    Writer = spawn(fun() ->
        Written = mote_vm:write(binary:copy(<<"\n">>, 200), 0, true),
        Parent ! {written, Written},
        Then()
    end),
    receive
        {written, Count} -> io:format("~w~n", [Count < 200])
    end,
    exit(Writer, kill).
