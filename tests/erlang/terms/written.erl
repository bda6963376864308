%% `io:write/1` prints without io_lib, and must agree with `~w`.
-module(written).
-export([start/0]).

start() ->
    terms_check:seed(5),
    write([list_to_atom(Name) || Char <- lists:seq(0, 257), Name <- [[Char], [$a, Char]]]),
    write(['', 'after', 'and', 'andalso', an, also, 'xor', a@b, fun 'A':b/1, [a | b], #{}, <<>>]),
    [write(terms_check:term(2)) || _ <- lists:seq(1, 100)],
    write([terms_check:float() || _ <- lists:seq(1, 300)]).

write(Term) ->
    io:write(Term),
    io:nl().
