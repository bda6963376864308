%% A module beside the program is found whether it is called, or only named in a literal.
-module(neighbours).
-export([start/0, specs/0]).

start() ->
    io:format("~w~n", [called_neighbour:double(21)]),
    [io:format("~w~n", [apply(M, F, A)]) || #{start := {M, F, A}} <- ?MODULE:specs()],
    ok.

specs() -> [#{start => {named_neighbour, greet, [world]}}].
