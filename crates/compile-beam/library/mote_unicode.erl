%% The built-in functions of `unicode`.
-module(mote_unicode).
-mote_provides(unicode).

-export([characters_to_binary/2, characters_to_list/2, bin_is_7bit/1]).

-type encoding() :: latin1 | utf8 | {utf16 | utf32, big | little}.

%% The UTF-8 so far. If it stopped short, then also why, and the data that is left.
-type progress() :: binary() | {error | {cut, Start :: binary()}, binary(), term()}.

-spec characters_to_binary(unicode:chardata(), unicode:encoding()) ->
    binary() | {incomplete | error, binary(), term()}.
characters_to_binary(Data, Encoding) ->
    finish(Data, encoding(Encoding), <<>>).

-spec finish(term(), encoding(), binary()) -> binary() | {incomplete | error, binary(), term()}.
finish(Data, Encoding, Before) ->
    case convert(Data, Encoding, Before) of
        {{cut, Start}, Done, Rest} ->
            case first(Rest) of
                [] ->
                    {incomplete, Done, Start};
                [Bytes | Later] when is_binary(Bytes) ->
                    finish([<<Start/binary, Bytes/binary>> | Later], Encoding, Done);
                _ ->
                    fail(Done, [Start, Rest])
            end;
        {error, Done, Rest} ->
            fail(Done, Rest);
        Done ->
            Done
    end.

%% The same data, with no list at its head.
-spec first(term()) -> maybe_improper_list().
first([[] | Rest]) -> first(Rest);
first([[Head | Tail] | Rest]) -> first([Head, Tail | Rest]);
first(Data) when is_list(Data) -> Data;
first(Other) -> [Other].

-spec fail(binary(), term()) -> {error, binary(), term()}.
fail(Done, Rest) ->
    check(Rest),
    {error, Done, Rest}.

-spec characters_to_list(unicode:chardata(), unicode:encoding()) ->
    string() | {incomplete | error, string(), term()}.
characters_to_list(Data, Encoding) ->
    case characters_to_binary(Data, Encoding) of
        {Failure, Done, Rest} -> {Failure, characters(Done), Rest};
        Done -> characters(Done)
    end.

-spec characters(binary()) -> string().
characters(Text) ->
    [Char || <<Char/utf8>> <= Text].

-spec bin_is_7bit(term()) -> boolean().
bin_is_7bit(<<Byte, Rest/binary>>) when Byte < 128 -> bin_is_7bit(Rest);
bin_is_7bit(Rest) -> Rest =:= <<>>.

-spec encoding(term()) -> encoding().
encoding(unicode) -> utf8;
encoding(Narrow) when Narrow =:= utf8; Narrow =:= latin1 -> Narrow;
encoding({Wide, Order} = Encoding) when
    Wide =:= utf16 orelse Wide =:= utf32, Order =:= big orelse Order =:= little
->
    Encoding;
encoding(Wide) when is_atom(Wide) -> encoding({Wide, big});
encoding(_) -> error(badarg).

-spec convert(term(), encoding(), binary()) -> progress().
convert([Char | Rest], Encoding, Done) when
    Char bsr 8 =:= 0; Encoding =/= latin1, is_binary(<<Char/utf8>>)
->
    convert(Rest, Encoding, <<Done/binary, Char/utf8>>);
convert([Char | _] = Rest, _, Done) when is_integer(Char) ->
    {error, Done, Rest};
convert([Head | Tail], Encoding, Before) ->
    case convert(Head, Encoding, Before) of
        {{cut, _} = Cut, Done, _} when is_binary(Head) -> {Cut, Done, Tail};
        {Cause, Done, Rest} -> {Cause, Done, [Rest | Tail]};
        Done -> convert(Tail, Encoding, Done)
    end;
convert([], _, Done) ->
    Done;
convert(Bytes, utf8, Done) when is_binary(Bytes) ->
    case after_utf8(Bytes) of
        <<>> when Done =:= <<>> -> Bytes;
        Rest -> stop(Rest, utf8, <<Done/binary, Bytes:(size(Bytes) - size(Rest))/binary>>)
    end;
convert(Bytes, Encoding, Done) when is_binary(Bytes) ->
    recode(Bytes, Encoding, Done);
convert(_, _, _) ->
    error(badarg).

-spec after_utf8(binary()) -> binary().
after_utf8(<<_/utf8, Rest/binary>>) -> after_utf8(Rest);
after_utf8(Rest) -> Rest.

-spec recode(binary(), encoding(), binary()) -> progress().
recode(Bytes, Encoding, Done) ->
    case {Encoding, Bytes} of
        {latin1, <<Char, Rest/binary>>} -> recode(Rest, Encoding, Done, Char);
        {{utf16, big}, <<Char/utf16-big, Rest/binary>>} -> recode(Rest, Encoding, Done, Char);
        {{utf16, little}, <<Char/utf16-little, Rest/binary>>} -> recode(Rest, Encoding, Done, Char);
        {{utf32, big}, <<Char/utf32-big, Rest/binary>>} -> recode(Rest, Encoding, Done, Char);
        {{utf32, little}, <<Char/utf32-little, Rest/binary>>} -> recode(Rest, Encoding, Done, Char);
        _ -> stop(Bytes, Encoding, Done)
    end.

-spec recode(binary(), encoding(), binary(), char()) -> progress().
recode(Rest, Encoding, Done, Char) ->
    recode(Rest, Encoding, <<Done/binary, Char/utf8>>).

%% Ends a binary, at bytes that are no whole character.
-spec stop(binary(), encoding(), binary()) -> progress().
stop(<<>>, _, Done) ->
    Done;
stop(Rest, Encoding, Done) ->
    case is_cut_short(Rest, Encoding) of
        true -> {{cut, Rest}, Done, []};
        false -> {error, Done, Rest}
    end.

-spec is_cut_short(binary(), encoding()) -> boolean().
is_cut_short(<<2#110:3, _:5>>, utf8) -> true;
is_cut_short(<<Lead>>, utf8) -> Lead >= 16#e0 andalso Lead < 16#f8;
is_cut_short(<<Lead, 2:2, _:6>>, utf8) -> Lead >= 16#e0 andalso Lead < 16#f8;
is_cut_short(<<2#11110:5, _:3, 2:2, _:6, 2:2, _:6>>, utf8) -> true;
is_cut_short(Rest, Encoding) -> Encoding =/= utf8 andalso byte_size(Rest) < 4.

%% What is not character data at all is refused, even after an error.
-spec check(term()) -> ok.
check([Char | Rest]) when is_integer(Char) ->
    check(Rest);
check([Head | Rest]) ->
    check(Head),
    check(Rest);
check(End) when End =:= []; is_binary(End) ->
    ok;
check(_) ->
    error(badarg).
