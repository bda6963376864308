-module(secret_bytes).
-export([start/0]).

start() ->
    Sizes = [byte_size(crypto:strong_rand_bytes(Count)) || Count <- [0, 1, 4, 33]],
    [First, Second] = [crypto:strong_rand_bytes(32) || _ <- [1, 2]],
    io:format("~w~n", [
        {Sizes, crypto:hash_equals(First, First), crypto:hash_equals(First, Second)}
    ]),
    {'EXIT', {Reason, _}} = catch crypto:hash_equals(First, <<>>),
    io:format("~w~n", [Reason]).
