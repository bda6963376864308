%% What `crypto` can do without a library of ciphers.
-module(mote_crypto).
-mote_replaces(crypto).

-export([strong_rand_bytes/1, hash_equals/2]).

-spec strong_rand_bytes(non_neg_integer()) -> binary().
strong_rand_bytes(Count) when is_integer(Count), Count >= 0 -> draw(Count, <<>>);
strong_rand_bytes(Other) -> error(badarg, [Other]).

-spec draw(non_neg_integer(), binary()) -> binary().
draw(Count, Drawn) when byte_size(Drawn) >= Count ->
    binary_part(Drawn, 0, Count);
draw(Count, Drawn) ->
    case mote_vm:secret_bytes() of
        undefined -> error(low_entropy);
        More -> draw(Count, <<Drawn/binary, More/binary>>)
    end.

%% It does the same work wherever they differ.
-spec hash_equals(binary(), binary()) -> boolean().
hash_equals(Left, Right) when is_binary(Left), bit_size(Left) =:= bit_size(Right) ->
    difference(Left, Right, 0) =:= 0;
hash_equals(Left, Right) ->
    error(badarg, [Left, Right]).

-spec difference(binary(), binary(), byte()) -> byte().
difference(<<A, Left/binary>>, <<B, Right/binary>>, Bits) ->
    difference(Left, Right, Bits bor (A bxor B));
difference(_, _, Bits) ->
    Bits.
