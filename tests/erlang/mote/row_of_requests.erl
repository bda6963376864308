%% Requests of the kernel with no call or jump among them must still end a turn.
%% not under stress: collections cost no reductions there.
-module(row_of_requests).
-export([start/0]).

-define(FOUR(Work), Work, Work, Work, Work).

start() ->
    Parent = self(),
    Collector = spawn(fun() ->
        put(live, lists:seq(1, 20000)),
        Parent ! started,
        ?FOUR(mote_vm:collect(0)),
        ?FOUR(mote_vm:collect(0)),
        ?FOUR(mote_vm:collect(0)),
        Parent ! finished
    end),
    receive
        started -> ok
    end,
    receive
        finished -> io:format("it kept its turn~n")
    after 0 -> io:format("it gave way~n")
    end,
    exit(Collector, kill).
