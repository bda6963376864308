-module(binary_module).
-export([start/0]).
-import(terms_check, [each/3, sum/2, below/1]).

start() ->
    terms_check:seed(2),
    parts(),
    searches(),
    packets().

parts() ->
    Subjects = [<<>>, <<1, 2, 3>>, <<1, 2:4>>, a],
    each(at, fun binary:at/2, [{S, N} || S <- [<<1, 2>>, a], N <- [-1, 0, 1, 2, a]]),
    [each(ends, Fun, Subjects) || Fun <- [
        fun binary:first/1, fun binary:last/1, fun binary:copy/1
    ]],
    each(copy, fun binary:copy/2, [{S, N} || S <- [<<>>, <<1, 2>>, a], N <- [-1, 0, 1, 5]]),
    each(part, fun binary:part/3, [{<<1, 2, 3>>, A, B} || A <- [-1, 0, 3, 4], B <- [-2, 0, 3]]),
    each(decode, fun binary:decode_unsigned/2, [{S, E} || S <- Subjects, E <- [big, little, a]]),
    each(encode, fun binary:encode_unsigned/2, [
        {N, E}
     || N <- [-1, 0, 255, 256, 1 bsl 64 - 1, 1 bsl 64, 1.0], E <- [big, little]
    ]),
    sum(sizes, [size(binary:encode_unsigned(1 bsl N)) || N <- lists:seq(0, 600)]),
    Sets = [[], [<<"ab">>], [<<"abc">>, <<"abxc">>, <<"ac">>], [<<>>, <<"a">>], [<<"a">>, a], a],
    each(prefix, fun binary:longest_common_prefix/1, Sets),
    each(suffix, fun binary:longest_common_suffix/1, Sets).

searches() ->
    Subject = <<",a,,ab,abc,,">>,
    Patterns = [
        <<",">>, <<",,">>, [<<"a">>, <<"abc">>, <<"ab">>], <<"z">>, <<>>, [], [<<>>], [a], a
    ],
    Scopes = [
        [], [{scope, {2, 5}}], [{scope, {9, -4}}], [{scope, {9, 9}}], [{scope, {0, 2}} | a],
        [other], a
    ],
    Cases = [{Subject, Pattern, Scope} || Pattern <- Patterns, Scope <- Scopes],
    each(match, fun binary:match/3, Cases),
    each(matches, fun binary:matches/3, Cases),
    each(split, fun binary:split/3, Cases),
    each(split, fun binary:split/3, [
        {S, <<",">>, Options}
     || S <- [Subject, <<>>, <<",">>],
        Options <- [
            [global], [trim], [trim_all], [global, trim], [trim_all, global, {scope, {0, 1}}]
        ]
    ]),
    each(replace, fun binary:replace/4, [
        {Subject, <<"ab">>, <<"[]">>, Options}
     || Options <- [[], [global], [global, {insert_replaced, 1}]]
    ]),
    sum(random, [
        {binary:matches(Text, binary:compile_pattern(Needles)), binary:split(Text, Needles)}
     || _ <- lists:seq(1, 100),
        Text <- [letters(40)],
        Needles <- [[letters(1 + below(4)) || _ <- lists:seq(0, below(3))]]
    ]).

letters(Count) -> <<<<($a + below(3))>> || _ <- lists:seq(1, Count)>>.

packets() ->
    Streams = [
        <<>>, <<0>>, <<2, 1, 2, 3>>, <<0, 0, 0, 1, 9, 9>>, <<"a;bc\nd">>, <<3, 0, 0, 5, 1, 2>>,
        <<31, 129, 1, 129, 1, 7, 8>>, <<1, 0:24, 1:16, 2, 0, 7, 0, 0, 9>>,
        <<"GIOP", 0:32, 1:32, 5, 6>>
    ],
    Options = [[], [{packet_size, 3}], [{line_length, 2}], [{line_delimiter, $;}], [other]],
    [
        sum(packets, [
            terms_check:outcome(fun() -> erlang:decode_packet(Type, Stream, O) end)
         || Stream <- Streams, O <- Options
        ])
     || Type <- [raw, 1, 2, 4, line, tpkt, asn1, fcgi, cdr, other]
    ].
