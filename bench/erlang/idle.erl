%% A chain of processes that all wait at once, and then count themselves.
-module(idle).
-export([start/0]).

-ifndef(PROCESSES).
-define(PROCESSES, 1000000).
-endif.

start() ->
    Last = chain(?PROCESSES, self()),
    Last ! 0,
    receive
        Count -> erlang:display({idle, Count})
    end.

chain(0, Next) -> Next;
chain(N, Next) -> chain(N - 1, spawn(fun() -> wait(Next) end)).

wait(Next) ->
    receive
        Count -> Next ! Count + 1
    end.
