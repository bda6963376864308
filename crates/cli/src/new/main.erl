-module(main).
-export([start/0]).

start() ->
    Greeter = spawn_link(fun greet/0),
    Greeter ! {self(), "world"},
    receive
        {Greeter, Greeting} -> io:format("~s~n", [Greeting])
    end.

greet() ->
    receive
        {From, Name} -> From ! {self(), ["Hello, ", Name, "!"]}
    end.
