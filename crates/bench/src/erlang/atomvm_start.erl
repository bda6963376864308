%% Runs ?PROGRAM on AtomVM, where only a spawned process can be given a way to grow its heap.
-module(atomvm_start).
-export([start/0]).

start() ->
    Parent = self(),
    spawn_opt(fun() -> Parent ! ?PROGRAM:start() end, [link, {atomvm_heap_growth, ?GROWTH}]),
    receive
        Result -> Result
    end.
