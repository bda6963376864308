%% Building and matching bitstrings. Two modules compile this to different instructions.
-export([start/0, id/1]).

-define(SHOW(Expression), show(?LINE, fun() -> Expression end)).
-define(TEN(Segment), Segment, Segment, Segment, Segment, Segment, Segment, Segment, Segment, Segment, Segment).
-define(DIGITS, "01234567890123456789012345678901234567890123456789012345678901234567890123456789").

start() ->
    building(),
    matching().

id(Term) -> Term.
hide(Term) -> ?MODULE:id(Term).

show(Line, Fun) ->
    Result =
        try
            Fun()
        catch
            Class:Reason -> {Class, Reason}
        end,
    io:format("~w: ~w~n", [Line, Result]).

building() ->
    [N, Big, Float, Binary, Bits, Size] = hide([-300, 1 bsl 70, 1.5, <<"abc">>, <<5:3>>, 5]),
    ?SHOW(<<N:3, N:13/little, N:32/native, Big:75, "text", "x", 1:1>>),
    ?SHOW(<<Float/float, Float:32/float-little, Float:16/float, N/float>>),
    ?SHOW(<<Binary/binary, Bits/bits, Binary:2/binary, Binary:Size/bits, N:Size/unit:3>>),
    ?SHOW([<<C/utf8, C/utf16, C/utf16-little, C/utf32>> || C <- hide([$a, 16#20AC, 16#1F600])]),
    ?SHOW(<<<<X:Size>> || X <- hide([1, 2, 3])>>),
    ?SHOW(<<<<(X + 1)>> || <<X>> <= Binary>>),
    ?SHOW(lists:foldl(fun(X, Sum) -> <<Sum/bits, X:3>> end, <<>>, hide([1, 2, 3, 4]))),
    ?SHOW(<<?TEN(N:3), ?TEN(Binary/binary), ?TEN(N:Size), ?TEN(Bits/bits), ?TEN(Size), ?TEN(N:9)>>),
    ?SHOW(bit_size(<<N:70000, Size:1>>)),
    ?SHOW(<<Bits/binary, 1>>),
    ?SHOW(<<1, Bits/binary>>),
    ?SHOW(<<Float:8>>),
    ?SHOW(<<1:N>>),
    ?SHOW(<<Binary:4/binary>>),
    ?SHOW(<<N/utf8>>).

matching() ->
    Inputs = [
        <<>>,
        <<1, 255, 254>>,
        <<2, 3, "abcde">>,
        <<2, 9, "ab">>,
        <<3, 1.5/float, 2.5:32/float-little>>,
        <<4, 16#20AC/utf8, 16#1F600/utf16, $a/utf32-little>>,
        <<4, 255>>,
        <<5, -5:75, 3:2>>,
        <<"a long prefix!", 7>>,
        <<"a long prefix?", 7>>,
        <<?DIGITS ?DIGITS ?DIGITS ?DIGITS, 1>>,
        <<?DIGITS ?DIGITS ?DIGITS "x" ?DIGITS>>,
        <<6, 0:70000>>,
        <<6, 0:70001>>,
        <<7, 0:512>>,
        <<7, 0:520>>,
        <<5:3, 1:1>>,
        atom
    ],
    [?SHOW(parse(Input)) || Input <- hide(Inputs)],
    ?SHOW(sum(hide(<<1, 2, 3, 4:4>>), 0)),
    ?SHOW([{A, B} || <<A:3, B:4/signed>> <= hide(<<"bits">>)]).

parse(<<>>) -> empty;
parse(<<1, N:16/signed-little>>) -> N;
parse(<<2, Size, Part:Size/binary, Rest/binary>>) -> {Part, Rest};
parse(<<3, A/float, B:32/float-little>>) -> {A, B};
parse(<<4, A/utf8, _/utf16, C/utf32-little>>) -> {A, C};
parse(<<5, Big:75/signed, Rest/bits>>) -> {Big, Rest};
parse(<<6, _:70000>>) -> long;
parse(<<7, Rest/binary-unit:256>>) -> {blocks, byte_size(Rest)};
parse(<<"a long prefix!", N>>) -> {prefix, N};
parse(<<?DIGITS ?DIGITS ?DIGITS ?DIGITS, N>>) -> {digits, N};
parse(<<5:3, Rest:1/bits>>) -> Rest;
parse(<<First, _:4, Rest/bits>> = All) -> {First, bit_size(Rest), bit_size(All)};
parse(Other) -> {other, Other}.

sum(<<N, Rest/bits>>, Sum) -> sum(Rest, Sum + N);
sum(Rest, Sum) -> {Sum, Rest}.
