%% The external term format's longest string, and the shortest list of bytes that is not one.
%% not under stress: it would move each list once for each of its cells.
-module(long_strings).
-export([start/0]).

start() ->
    [check(lists:duplicate(Length, 1)) || Length <- [65535, 65536]].

check(List) ->
    Bytes = term_to_binary(List),
    terms_check:sum(encoded, Bytes),
    terms_check:show(back, {binary:at(Bytes, 1), binary_to_term(Bytes) =:= List}).
