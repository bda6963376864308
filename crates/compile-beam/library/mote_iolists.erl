%% Binaries and bitstrings to and from lists.
-module(mote_iolists).
-mote_provides(erlang).

-export([binary_to_list/1, binary_to_list/3, bitstring_to_list/1, split_binary/2]).
-export([list_to_binary/1, list_to_bitstring/1]).
-export([iolist_to_binary/1, iolist_to_iovec/1, iolist_size/1]).

-compile({no_auto_import, [binary_to_list/1, binary_to_list/3, bitstring_to_list/1]}).
-compile({no_auto_import, [list_to_binary/1, list_to_bitstring/1, split_binary/2]}).
-compile({no_auto_import, [iolist_to_binary/1, iolist_size/1]}).

-define(IS_BYTE(Term), Term bsr 8 =:= 0).

-spec binary_to_list(binary()) -> [byte()].
binary_to_list(Binary) when is_binary(Binary) -> bytes(Binary);
binary_to_list(Other) -> error(badarg, [Other]).

-spec binary_to_list(binary(), pos_integer(), pos_integer()) -> [byte()].
binary_to_list(Binary, First, Last) when
    is_binary(Binary), is_integer(First + Last), 0 < First, First =< Last, Last =< size(Binary)
->
    bytes(binary_part(Binary, First - 1, Last - First + 1));
binary_to_list(Binary, First, Last) ->
    error(badarg, [Binary, First, Last]).

-spec bitstring_to_list(bitstring()) -> [byte() | bitstring()].
bitstring_to_list(Bits) when is_bitstring(Bits) -> bytes(Bits);
bitstring_to_list(Other) -> error(badarg, [Other]).

-spec bytes(bitstring()) -> [byte() | bitstring()].
bytes(<<A, B, C, D, Rest/bits>>) -> [A, B, C, D | bytes(Rest)];
bytes(<<Byte, Rest/bits>>) -> [Byte | bytes(Rest)];
bytes(<<>>) -> [];
bytes(Bits) -> [Bits].

-spec split_binary(bitstring(), non_neg_integer()) -> {binary(), bitstring()}.
split_binary(Bits, Size) ->
    case Bits of
        <<Front:Size/binary, Back/bits>> -> {Front, Back};
        _ -> error(badarg, [Bits, Size])
    end.

-spec list_to_binary(iolist()) -> binary().
list_to_binary(List) ->
    case is_list(List) andalso join(List) of
        false -> error(badarg, [List]);
        Binary -> Binary
    end.

-spec list_to_bitstring(maybe_improper_list()) -> bitstring().
list_to_bitstring(List) ->
    case is_list(List) andalso append(List, <<>>, 0) of
        false -> error(badarg, [List]);
        Bits -> Bits
    end.

-spec iolist_to_binary(iodata()) -> binary().
iolist_to_binary(Binary) when is_binary(Binary) ->
    Binary;
iolist_to_binary(List) ->
    case join(List) of
        false -> error(badarg, [List]);
        Binary -> Binary
    end.

-spec join(term()) -> binary() | false.
join(List) ->
    case mote_vm:try_join(List) of
        undefined -> append(List, <<>>, 7);
        Binary -> Binary
    end.

%% No bitstring's size may have any of the bits in `Mask`.
-spec append(term(), bitstring(), 0 | 7) -> bitstring() | false.
append([Byte | Rest], Done, Mask) when is_integer(Byte), ?IS_BYTE(Byte) ->
    append(Rest, <<Done/bits, Byte>>, Mask);
append([Head | Rest], Done, Mask) ->
    case append(Head, Done, Mask) of
        false -> false;
        More -> append(Rest, More, Mask)
    end;
append([], Done, _) ->
    Done;
append(Bits, Done, Mask) when bit_size(Bits) band Mask =:= 0 ->
    <<Done/bits, Bits/bits>>;
append(_, _, _) ->
    false.

-spec iolist_to_iovec(iodata()) -> [binary()].
iolist_to_iovec(Data) ->
    case iolist_to_binary(Data) of
        <<>> -> [];
        Binary -> [Binary]
    end.

-spec iolist_size(iodata()) -> non_neg_integer().
iolist_size(Data) ->
    case count(Data, 0) of
        false -> error(badarg, [Data]);
        Size -> Size
    end.

-spec count(term(), non_neg_integer() | false) -> non_neg_integer() | false.
count(_, false) -> false;
count([Byte | Rest], Size) when is_integer(Byte), ?IS_BYTE(Byte) -> count(Rest, Size + 1);
count([Head | Rest], Size) -> count(Rest, count(Head, Size));
count([], Size) -> Size;
count(Binary, Size) when is_binary(Binary) -> Size + byte_size(Binary);
count(_, _) -> false.
