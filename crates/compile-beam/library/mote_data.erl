%% Plain data, in the subset of CBOR that docs/messages-and-data.md gives.
-module(mote_data).

-export([encode/1, decode/1, text/1]).
-export_type([data/0, text/0]).

-type text() :: binary() | atom().
-type data() :: number() | text() | {bytes, binary()} | [data()] | #{text() => data()}.

%% The top three bits of an item's first byte.
-define(UNSIGNED, 0).
-define(NEGATIVE, 1).
-define(BYTES, 2).
-define(TEXT, 3).
-define(LIST, 4).
-define(MAP, 5).

-define(DEEPEST, 16).
-define(LARGEST, 9007199254740991).

%% Raises `{not_plain_data, Part}'.
-spec encode(data()) -> binary().
encode(Data) -> write(Data, ?DEEPEST, <<>>).

-spec write(term(), non_neg_integer(), binary()) -> binary().
write(false, _Depth, Out) ->
    <<Out/binary, 16#f4>>;
write(true, _Depth, Out) ->
    <<Out/binary, 16#f5>>;
write(null, _Depth, Out) ->
    <<Out/binary, 16#f6>>;
write(nan, _Depth, Out) ->
    <<Out/binary, 16#f9, 16#7e00:16>>;
write(infinity, _Depth, Out) ->
    <<Out/binary, 16#f9, 16#7c00:16>>;
write(negative_infinity, _Depth, Out) ->
    <<Out/binary, 16#f9, 16#fc00:16>>;
write(Integer, _Depth, Out) when is_integer(Integer), Integer >= 0, Integer =< ?LARGEST ->
    head(?UNSIGNED, Integer, Out);
write(Integer, _Depth, Out) when is_integer(Integer), Integer < 0, Integer >= -?LARGEST ->
    head(?NEGATIVE, -1 - Integer, Out);
write(Float, _Depth, Out) when is_float(Float) ->
    <<Out/binary, 16#fb, Float/float>>;
write({bytes, Bytes}, _Depth, Out) when is_binary(Bytes) ->
    <<(head(?BYTES, byte_size(Bytes), Out))/binary, Bytes/binary>>;
write(List, Depth, Out) when length(List) >= 0, Depth > 0 ->
    Item = fun(Data, Before) -> write(Data, Depth - 1, Before) end,
    lists:foldl(Item, head(?LIST, length(List), Out), List);
write(Map, Depth, Out) when is_map(Map), Depth > 0 ->
    Entry = fun(Key, Data, Before) -> write(Data, Depth - 1, write_text(Key, Before)) end,
    maps:fold(Entry, head(?MAP, map_size(Map), Out), Map);
write(Other, _Depth, Out) ->
    write_text(Other, Out).

-spec write_text(term(), binary()) -> binary().
write_text(Term, Out) ->
    Text = text(Term),
    <<(head(?TEXT, byte_size(Text), Out))/binary, Text/binary>>.

%% In UTF-8.
-spec text(text()) -> binary().
text(Atom) when is_atom(Atom) ->
    mote_vm:atom_text(Atom);
text(Other) ->
    case is_utf8(Other) of
        true -> Other;
        false -> error({not_plain_data, Other})
    end.

-spec is_utf8(term()) -> boolean().
is_utf8(<<_/utf8, Rest/binary>>) -> is_utf8(Rest);
is_utf8(Rest) -> Rest =:= <<>>.

-spec head(0..5, non_neg_integer(), binary()) -> binary().
head(Type, Number, Out) when Number < 24 -> <<Out/binary, Type:3, Number:5>>;
head(Type, Number, Out) when Number < 1 bsl 8 -> <<Out/binary, Type:3, 24:5, Number:8>>;
head(Type, Number, Out) when Number < 1 bsl 16 -> <<Out/binary, Type:3, 25:5, Number:16>>;
head(Type, Number, Out) when Number < 1 bsl 32 -> <<Out/binary, Type:3, 26:5, Number:32>>;
head(Type, Number, Out) -> <<Out/binary, Type:3, 27:5, Number:64>>.

-spec decode(binary()) -> {ok, data()} | {error, malformed}.
decode(Bytes) when is_binary(Bytes) ->
    try read(Bytes, ?DEEPEST) of
        {Data, <<>>} -> {ok, Data};
        _ -> {error, malformed}
    catch
        throw:malformed -> {error, malformed}
    end.

-spec read(binary(), non_neg_integer()) -> {data(), binary()}.
read(<<16#f4, Rest/binary>>, _Depth) ->
    {false, Rest};
read(<<16#f5, Rest/binary>>, _Depth) ->
    {true, Rest};
read(<<16#f6, Rest/binary>>, _Depth) ->
    {null, Rest};
read(<<16#f9, Float:2/binary, Rest/binary>>, _Depth) ->
    {float(Float, 5), Rest};
read(<<16#fa, Float:4/binary, Rest/binary>>, _Depth) ->
    {float(Float, 8), Rest};
read(<<16#fb, Float:8/binary, Rest/binary>>, _Depth) ->
    {float(Float, 11), Rest};
read(<<Type:3, Number:5, Rest/binary>>, Depth) when Number < 24 ->
    item(Type, Number, Rest, Depth);
read(<<Type:3, 6:3, Size:2, Number:(8 bsl Size), Rest/binary>>, Depth) ->
    item(Type, Number, Rest, Depth);
read(_, _Depth) ->
    throw(malformed).

-spec float(binary(), pos_integer()) -> float() | nan | infinity | negative_infinity.
float(Bytes, ExponentBits) ->
    Bits = bit_size(Bytes),
    case Bytes of
        <<Float:Bits/float>> -> Float;
        <<0:1, _:ExponentBits, 0:(Bits - 1 - ExponentBits)>> -> infinity;
        <<1:1, _:ExponentBits, 0:(Bits - 1 - ExponentBits)>> -> negative_infinity;
        _ -> nan
    end.

-spec item(0..7, non_neg_integer(), binary(), non_neg_integer()) -> {data(), binary()}.
item(?UNSIGNED, Number, Rest, _Depth) when Number =< ?LARGEST ->
    {Number, Rest};
item(?NEGATIVE, Number, Rest, _Depth) when Number < ?LARGEST ->
    {-1 - Number, Rest};
item(?BYTES, Length, Bytes, _Depth) when Length =< byte_size(Bytes) ->
    <<Item:Length/binary, Rest/binary>> = Bytes,
    {{bytes, Item}, Rest};
item(?TEXT, Length, Bytes, _Depth) when Length =< byte_size(Bytes) ->
    <<Text:Length/binary, Rest/binary>> = Bytes,
    is_utf8(Text) orelse throw(malformed),
    {Text, Rest};
item(?LIST, Count, Bytes, Depth) when Depth > 0 ->
    items(Count, Bytes, Depth - 1, []);
item(?MAP, Count, Bytes, Depth) when Depth > 0 ->
    entries(Count, Bytes, Depth - 1, #{});
item(_Type, _Number, _Bytes, _Depth) ->
    throw(malformed).

-spec items(non_neg_integer(), binary(), non_neg_integer(), [data()]) -> {[data()], binary()}.
items(0, Rest, _Depth, Items) ->
    {lists:reverse(Items), Rest};
items(Count, Bytes, Depth, Items) ->
    {Item, Rest} = read(Bytes, Depth),
    items(Count - 1, Rest, Depth, [Item | Items]).

-spec entries(non_neg_integer(), binary(), non_neg_integer(), map()) -> {map(), binary()}.
entries(0, Rest, _Depth, Map) ->
    {Map, Rest};
entries(Count, Bytes, Depth, Map) ->
    {Key, AfterKey} = read(Bytes, Depth),
    is_binary(Key) orelse throw(malformed),
    {Value, Rest} = read(AfterKey, Depth),
    entries(Count - 1, Rest, Depth, Map#{Key => Value}).
