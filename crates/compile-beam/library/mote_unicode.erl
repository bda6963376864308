%% The built-in functions of `unicode`.
-module(mote_unicode).
-mote_provides(unicode).

-export([characters_to_binary/2, characters_to_list/2, bin_is_7bit/1]).

-type encoding() :: latin1 | utf8 | {utf16 | utf32, big | little}.

%% The UTF-8 so far: alone, with the start of a character, or with all that follows an error.
-type progress() :: binary() | {incomplete | error, binary(), term()}.

-spec characters_to_binary(unicode:chardata(), unicode:encoding()) -> progress().
characters_to_binary(Data, Encoding) ->
    case convert(Data, encoding(Encoding), <<>>) of
        {error, _, Rest} = Failure ->
            check(Rest),
            Failure;
        Outcome ->
            Outcome
    end.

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

-spec convert(term(), encoding(), progress()) -> progress().
convert([Char | Rest], Encoding, Done) when
    is_binary(Done), Char bsr 8 =:= 0;
    is_binary(Done), Encoding =/= latin1, is_binary(<<Char/utf8>>)
->
    convert(Rest, Encoding, <<Done/binary, Char/utf8>>);
convert([Char | _] = Rest, _, Progress) when is_integer(Char) ->
    case Progress of
        {incomplete, Done, Start} -> {error, Done, [Start, Rest]};
        Done -> {error, Done, Rest}
    end;
convert([Head | Tail], Encoding, Progress) ->
    case convert(Head, Encoding, Progress) of
        {error, Done, Rest} -> {error, Done, [Rest | Tail]};
        Further -> convert(Tail, Encoding, Further)
    end;
convert([], _, Progress) ->
    Progress;
convert(Bytes, Encoding, {incomplete, Done, Start}) when is_binary(Bytes) ->
    convert(<<Start/binary, Bytes/binary>>, Encoding, Done);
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
        true -> {incomplete, Done, Rest};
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
