%% Prints its one literal as terms.erl would. An input takes that literal's place.
-module(literal).

-export([start/0]).

-spec start() -> ok.
start() ->
    io:put_chars(binary:encode_hex(term_to_binary({a, literal}))).
