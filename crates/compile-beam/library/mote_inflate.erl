%% Expands the zlib streams of compressed terms (RFC 1950 and 1951). A malformed one fails to match.
-module(mote_inflate).

-export([zlib/2]).

%% The stream, and how many of its bits have been read. Each byte gives its lowest bit first.
-type input() :: {binary(), non_neg_integer()}.

%% For each length from one bit up, the symbols whose codes have it.
-type code() :: [tuple()].

-define(END_OF_BLOCK, 256).
-define(LENGTH_ORDER, [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]).

%% Gives exactly `Size` bytes, and what follows the stream.
-spec zlib(binary(), non_neg_integer()) -> {binary(), binary()}.
zlib(<<Window:4, 8:4, _:2, 0:1, _:5, Stream/binary>> = Whole, Size) when Window < 8 ->
    <<Header:16, _/binary>> = Whole,
    0 = Header rem 31,
    {Out, {_, Used}} = blocks({Stream, 0}, <<>>, Size),
    <<_:((Used + 7) bsr 3)/binary, Sum:32, Rest/binary>> = Stream,
    {Size, Sum} = {byte_size(Out), erlang:adler32(Out)},
    {Out, Rest}.

-spec blocks(input(), binary(), non_neg_integer()) -> {binary(), input()}.
blocks(Input, Out, Size) ->
    {Header, AfterHeader} = bits(3, Input),
    case block(Header bsr 1, AfterHeader, Out, Size) of
        {More, Rest} when Header band 1 =:= 0 -> blocks(Rest, More, Size);
        Last -> Last
    end.

-spec block(0..3, input(), binary(), non_neg_integer()) -> {binary(), input()}.
block(0, {Stream, Used}, Out, _) ->
    Start = (Used + 7) bsr 3,
    <<_:Start/binary, Size:16/little, Check:16/little, Bytes:Size/binary, _/binary>> = Stream,
    16#ffff = Size bxor Check,
    {<<Out/binary, Bytes/binary>>, {Stream, 8 * (Start + 4 + Size)}};
block(1, Input, Out, Size) ->
    Lengths = repeat(144, 8, repeat(112, 9, repeat(24, 7, repeat(8, 8, [])))),
    symbols(Input, code(Lengths), code(repeat(30, 5, [])), Out, Size);
block(2, Input, Out, Size) ->
    {Counts, AfterCounts} = bits(14, Input),
    Literals = Counts band 31 + 257,
    {Small, AfterSmall} = small_lengths((Counts bsr 10) + 4, ?LENGTH_ORDER, AfterCounts, #{}),
    Total = Literals + (Counts bsr 5) band 31 + 1,
    {Lengths, Rest} = lengths(Total, code(maps:values(Small)), AfterSmall, []),
    {OfLiterals, OfDistances} = lists:split(Literals, Lengths),
    symbols(Rest, code(OfLiterals), code(OfDistances), Out, Size).

-spec small_lengths(integer(), [byte()], input(), map()) -> {map(), input()}.
small_lengths(Count, [Symbol | Order], Input, Lengths) ->
    {Length, Rest} = bits(3 * min(max(Count, 0), 1), Input),
    small_lengths(Count - 1, Order, Rest, Lengths#{Symbol => Length});
small_lengths(_, [], Input, Lengths) ->
    {Lengths, Input}.

-spec lengths(integer(), code(), input(), [byte()]) -> {[byte()], input()}.
lengths(0, _, Input, Lengths) ->
    {lists:reverse(Lengths, []), Input};
lengths(Count, Code, Input, Lengths) when Count > 0 ->
    {Symbol, AfterSymbol} = symbol(Code, 0, Input),
    {Length, Least, Width} =
        case Symbol of
            16 -> {hd(Lengths), 3, 2};
            17 -> {0, 3, 3};
            18 -> {0, 11, 7};
            _ -> {Symbol, 1, 0}
        end,
    {Extra, Rest} = bits(Width, AfterSymbol),
    lengths(Count - Least - Extra, Code, Rest, repeat(Least + Extra, Length, Lengths)).

-spec repeat(non_neg_integer(), byte(), [byte()]) -> [byte()].
repeat(0, _, List) -> List;
repeat(Count, Value, List) -> repeat(Count - 1, Value, [Value | List]).

-spec code([byte()]) -> code().
code(Lengths) ->
    [list_to_tuple(having(Length, Lengths, 0)) || Length <- lists:seq(1, 15)].

-spec having(byte(), [byte()], non_neg_integer()) -> [non_neg_integer()].
having(Length, [Length | Rest], Symbol) -> [Symbol | having(Length, Rest, Symbol + 1)];
having(Length, [_ | Rest], Symbol) -> having(Length, Rest, Symbol + 1);
having(_, [], _) -> [].

%% `Beyond` is how far the bits so far are past the last code of their length.
-spec symbol(code(), non_neg_integer(), input()) -> {non_neg_integer(), input()}.
symbol([Symbols | Longer], Beyond, Input) ->
    {Bit, Rest} = bits(1, Input),
    case 2 * Beyond + Bit of
        Index when Index < tuple_size(Symbols) -> {element(Index + 1, Symbols), Rest};
        Index -> symbol(Longer, Index - tuple_size(Symbols), Rest)
    end.

-spec symbols(input(), code(), code(), binary(), non_neg_integer()) -> {binary(), input()}.
symbols(Input, Literals, Distances, Out, Size) when byte_size(Out) =< Size ->
    case symbol(Literals, 0, Input) of
        {?END_OF_BLOCK, Rest} ->
            {Out, Rest};
        {Byte, Rest} when Byte < 256 ->
            symbols(Rest, Literals, Distances, <<Out/binary, Byte>>, Size);
        {Symbol, AfterSymbol} when Symbol < 286 ->
            {Length, AfterLength} = amount(Symbol - 257, 2, AfterSymbol),
            {Far, AfterFar} = symbol(Distances, 0, AfterLength),
            {Distance, Rest} = amount(Far, 1, AfterFar),
            symbols(Rest, Literals, Distances, copy(Out, Distance + 1, Length + 3), Size)
    end.

%% A length or a distance above the least. Every `2^Step` symbols take one more extra bit.
-spec amount(byte(), 1 | 2, input()) -> {non_neg_integer(), input()}.
amount(28, 2, Input) ->
    {255, Input};
amount(Symbol, Step, Input) ->
    Width = max((Symbol bsr Step) - 1, 0),
    {Extra, Rest} = bits(Width, Input),
    {((Symbol - (Width bsl Step)) bsl Width) + Extra, Rest}.

-spec copy(binary(), pos_integer(), non_neg_integer()) -> binary().
copy(Out, _, 0) ->
    Out;
copy(Out, Distance, Length) ->
    Size = min(Distance, Length),
    Bytes = binary_part(Out, byte_size(Out) - Distance, Size),
    copy(<<Out/binary, Bytes/binary>>, Distance, Length - Size).

%% The checksum follows the last bit, so there are always three bytes to look at.
-spec bits(0..16, input()) -> {non_neg_integer(), input()}.
bits(Count, {Stream, Used}) ->
    <<_:(Used bsr 3)/binary, Window:24/little, _/binary>> = Stream,
    {(Window bsr (Used band 7)) band ((1 bsl Count) - 1), {Stream, Used + Count}}.
