%% Cuts packets from a stream of bytes, by a length in their header or at the end of a line.
-module(mote_packets).
-mote_provides(erlang).

-export([decode_packet/3]).

-define(DEFAULTS, #{packet_size => 0, line_length => 0, line_delimiter => $\n}).

-type outcome() :: {ok, binary(), binary()} | {more, pos_integer() | undefined} | {error, invalid}.

-spec decode_packet(term(), binary(), [{atom(), non_neg_integer()}]) -> outcome().
decode_packet(Type, Bytes, Options) ->
    try
        true = is_binary(Bytes),
        true = Type =:= line orelse not lists:keymember(line_delimiter, 1, Options),
        decode(Type, Bytes, lists:foldl(fun option/2, ?DEFAULTS, Options))
    catch
        error:_ -> error(badarg, [Type, Bytes, Options])
    end.

-spec option(term(), map()) -> map().
option({Name, Value}, Options) when
    Value bsr 8 =:= 0; Value bsr 32 =:= 0, Name =/= line_delimiter
->
    Options#{Name := Value}.

-spec decode(term(), binary(), map()) -> outcome().
decode(Raw, Bytes, _) when Raw =:= raw orelse Raw =:= 0, Bytes =/= <<>> ->
    {ok, Bytes, <<>>};
decode(line, Bytes, #{packet_size := Most, line_length := Longest, line_delimiter := End}) ->
    {Size, IsWhole} =
        case binary:match(Bytes, <<End>>) of
            {Place, _} -> {Place + 1, true};
            nomatch -> {byte_size(Bytes), false}
        end,
    if
        Most > 0, Size > Most -> {error, invalid};
        Longest > 0, Size >= Longest -> cut(Bytes, 0, Longest, 0);
        IsWhole -> cut(Bytes, 0, Size, 0);
        true -> {more, undefined}
    end;
decode(Type, Bytes, #{packet_size := Most}) ->
    case header(Type, Bytes) of
        {_, Body, _} when Body < 0; Most > 0, Body > Most -> {error, invalid};
        {Header, Body, Padding} when is_integer(Type) -> cut(Bytes, Header, Body, Padding);
        {Header, Body, Padding} -> cut(Bytes, 0, Header + Body, Padding);
        invalid -> {error, invalid};
        short -> {more, undefined}
    end.

%% The sizes of the header, of the body, and of the padding after it.
-spec header(term(), binary()) -> {integer(), integer(), byte()} | invalid | short.
header(1, <<Size, _/binary>>) -> {1, Size, 0};
header(2, <<Size:16, _/binary>>) -> {2, Size, 0};
header(4, <<Size:32, _/binary>>) -> {4, Size, 0};
header(sunrm, <<_:1, Size:31, _/binary>>) -> {4, Size, 0};
header(tpkt, <<3, _, Size:16, _/binary>>) -> {4, Size - 4, 0};
header(tpkt, <<_:32, _/binary>>) -> invalid;
header(fcgi, <<1, _:24, Size:16, Padding, _, _/binary>>) -> {8, Size, Padding};
header(fcgi, <<_:64, _/binary>>) -> invalid;
header(cdr, <<"GIOP", _:23, 0:1, _, Size:32/big, _/binary>>) -> {12, Size, 0};
header(cdr, <<"GIOP", _:23, 1:1, _, Size:32/little, _/binary>>) -> {12, Size, 0};
header(cdr, <<_:96, _/binary>>) -> invalid;
header(asn1, <<_:3, 31:5, Rest/binary>>) -> long_tag(Rest, 1);
header(asn1, <<_, Rest/binary>>) -> asn1_length(Rest, 1);
header(Type, _) -> known(Type).

-spec known(term()) -> short.
known(Type) ->
    true = lists:member(Type, [raw, 0, 1, 2, 4, sunrm, tpkt, fcgi, cdr, asn1]),
    short.

-spec long_tag(binary(), pos_integer()) -> {integer(), integer(), 0} | invalid | short.
long_tag(<<1:1, _:7, Rest/binary>>, Header) -> long_tag(Rest, Header + 1);
long_tag(<<_, Rest/binary>>, Header) -> asn1_length(Rest, Header + 1);
long_tag(<<>>, _) -> short.

-spec asn1_length(binary(), pos_integer()) -> {integer(), integer(), 0} | invalid | short.
asn1_length(<<0:1, Size:7, _/binary>>, Header) -> {Header + 1, Size, 0};
asn1_length(<<1:1, Count:7, _:Count/binary, _/binary>>, _) when Count > 4 -> invalid;
asn1_length(<<1:1, Count:7, Size:Count/unit:8, _/binary>>, Header) -> {Header + 1 + Count, Size, 0};
asn1_length(_, _) -> short.

-spec cut(binary(), non_neg_integer(), non_neg_integer(), byte()) -> outcome().
cut(Bytes, Before, Size, After) ->
    case Bytes of
        <<_:Before/binary, Packet:Size/binary, _:After/binary, Rest/binary>> -> {ok, Packet, Rest};
        _ -> {more, Before + Size + After}
    end.
