%% The built-in functions of `binary`, other than those that search.
-module(mote_binary).
-mote_provides(binary).

-export([at/2, first/1, last/1, part/2, part/3, copy/1, copy/2, list_to_bin/1]).
-export([decode_unsigned/1, decode_unsigned/2, encode_unsigned/1, encode_unsigned/2]).
-export([longest_common_prefix/1, longest_common_suffix/1, referenced_byte_size/1]).

-spec at(binary(), non_neg_integer()) -> byte().
at(Binary, Index) ->
    case Binary of
        <<_:Index/binary, Byte, _/binary>> -> Byte;
        _ -> error(badarg, [Binary, Index])
    end.

-spec first(binary()) -> byte().
first(<<Byte, _/binary>>) -> Byte;
first(Other) -> error(badarg, [Other]).

-spec last(binary()) -> byte().
last(Binary) when is_binary(Binary), Binary =/= <<>> -> at(Binary, byte_size(Binary) - 1);
last(Other) -> error(badarg, [Other]).

-spec part(binary(), {non_neg_integer(), integer()}) -> binary().
part(Binary, Range) ->
    binary_part(Binary, Range).

-spec part(binary(), non_neg_integer(), integer()) -> binary().
part(Binary, Start, Length) ->
    binary_part(Binary, Start, Length).

-spec copy(binary()) -> binary().
copy(Binary) when is_binary(Binary) -> <<Binary:(byte_size(Binary))/binary>>;
copy(Other) -> error(badarg, [Other]).

-spec copy(binary(), non_neg_integer()) -> binary().
copy(Binary, 0) when is_binary(Binary) ->
    <<>>;
copy(Binary, Count) when is_binary(Binary), is_integer(Count), Count > 0 ->
    Half = copy(Binary, Count bsr 1),
    Odd = byte_size(Binary) * (Count band 1),
    <<Binary:Odd/binary, Half/binary, Half/binary>>;
copy(Binary, Count) ->
    error(badarg, [Binary, Count]).

-spec list_to_bin(iolist()) -> binary().
list_to_bin(List) ->
    list_to_binary(List).

-spec decode_unsigned(binary()) -> non_neg_integer().
decode_unsigned(Binary) ->
    decode_unsigned(Binary, big).

-spec decode_unsigned(binary(), big | little) -> non_neg_integer().
decode_unsigned(Binary, Order) when is_binary(Binary), Order =:= big orelse Order =:= little ->
    Size = bit_size(Binary),
    case Binary of
        <<Integer:Size/big>> when Order =:= big -> Integer;
        <<Integer:Size/little>> when Order =:= little -> Integer;
        _ -> error(system_limit, [Binary, Order])
    end;
decode_unsigned(Binary, Order) ->
    error(badarg, [Binary, Order]).

-spec encode_unsigned(non_neg_integer()) -> binary().
encode_unsigned(Integer) ->
    encode_unsigned(Integer, big).

-spec encode_unsigned(non_neg_integer(), big | little) -> binary().
encode_unsigned(Integer, big) when is_integer(Integer), Integer >= 0 ->
    <<Integer:(mote_digits:bytes(Integer))/big-unit:8>>;
encode_unsigned(Integer, little) when is_integer(Integer), Integer >= 0 ->
    <<Integer:(mote_digits:bytes(Integer))/little-unit:8>>;
encode_unsigned(Integer, Order) ->
    error(badarg, [Integer, Order]).

-spec longest_common_prefix([binary(), ...]) -> non_neg_integer().
longest_common_prefix(Binaries) ->
    common(Binaries, fun at/2).

-spec longest_common_suffix([binary(), ...]) -> non_neg_integer().
longest_common_suffix(Binaries) ->
    common(Binaries, fun(Binary, Index) -> at(Binary, byte_size(Binary) - 1 - Index) end).

-type reader() :: fun((binary(), non_neg_integer()) -> byte()).

-spec common(term(), reader()) -> non_neg_integer().
common([First | _] = Binaries, Read) when is_binary(First), length(Binaries) > 0 ->
    Narrow = fun
        (Other, Most) when is_binary(Other) ->
            agreeing(First, Other, Read, 0, min(Most, byte_size(Other)));
        (_, _) ->
            error(badarg, [Binaries])
    end,
    lists:foldl(Narrow, byte_size(First), tl(Binaries));
common(Other, _) ->
    error(badarg, [Other]).

-spec agreeing(binary(), binary(), reader(), integer(), integer()) -> non_neg_integer().
agreeing(Left, Right, Read, Count, Most) ->
    case Count < Most andalso Read(Left, Count) =:= Read(Right, Count) of
        true -> agreeing(Left, Right, Read, Count + 1, Most);
        false -> Count
    end.

%% A program cannot see the binary that a part was taken from.
-spec referenced_byte_size(binary()) -> non_neg_integer().
referenced_byte_size(Binary) when is_binary(Binary) -> byte_size(Binary);
referenced_byte_size(Other) -> error(badarg, [Other]).
