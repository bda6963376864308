%% Prints an external term as it writes it again, or nothing if it is not one.
-module(terms).

-export([start/0]).

-spec start() -> ok.
start() ->
    ok = mote_apps:listen(),
    receive
        {mote, _, {bytes, Bytes}} -> read(Bytes)
    end.

-spec read(binary()) -> ok.
read(Bytes) ->
    try binary_to_term(Bytes) of
        Term -> write(Term)
    catch
        error:badarg -> ok
    end.

-spec write(term()) -> ok.
write(Term) ->
    Written = term_to_binary(Term),
    Term = Again = binary_to_term(Written),
    false = Term < Again,
    true = erlang:phash2(Term) =:= erlang:phash2(Again),
    io:put_chars(binary:encode_hex(Written)).
