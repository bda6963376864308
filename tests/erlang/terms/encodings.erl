%% The external term format, hashes and checksums.
-module(encodings).
-export([start/0]).
-import(terms_check, [each/3, show/2, sum/2, outcome/1, id/1, below/1]).
-compile({nowarn_deprecated_function, [{erlang, phash, 2}]}).

start() ->
    terms_check:seed(3),
    Edges = [
        0, 255, 256, -1, 1 bsl 27, -(1 bsl 27), -(1 bsl 27) - 1, 1 bsl 31, -(1 bsl 31), 1 bsl 32,
        1 bsl 64, 0.0, -1.5, a, '', 'é', [], "abcd", "abcde", [1 | 2], [300, 1], {}, {[], a}, #{},
        #{1 => a, 2 => b}, <<>>, <<1:1>>, <<"twelve bytes">>, fun lists:sort/1
    ],
    Large = [1 bsl 2048, erlang:make_tuple(256, a)],
    Terms = [terms_check:term(3) || _ <- lists:seq(1, 200)],
    external(Edges, Large ++ Terms),
    malformed(Terms),
    hashes(Edges, Terms),
    checksums().

external(Edges, Terms) ->
    each(encoded, fun(Term) -> term_to_binary(Term, [{minor_version, 2}]) end, Edges),
    [sum(minor, [term_to_binary(T, [{minor_version, V}]) || T <- Terms]) || V <- [0, 1, 2]],
    Captured = id(7),
    Own = [self(), make_ref(), alias(), fun() -> Captured end],
    show(back, [T || T <- Own ++ Edges ++ Terms, binary_to_term(term_to_binary(T)) =/= T]),
    show(back, [T || T <- Edges, binary_to_term(term_to_binary(T, [{minor_version, 0}])) =/= T]),
    show(size, [T || T <- Edges, erlang:external_size(T) < size(term_to_binary(T))]),
    show(call, (binary_to_term(term_to_binary(lists:last(Own))))()),
    each(options, fun erlang:term_to_binary/2, [{1, [other]}, {1, a}, {1, [{compressed, 10}]}]),
    each(options, fun erlang:binary_to_term/2, [
        {<<131, 97, 1, 0>>, [used]},
        {<<131, 119, 2, "ok">>, [safe, used]},
        {<<131, 119, 7, "unheard">>, [safe]},
        {<<131, 97, 1>>, [other]}
    ]),
    [sum(compressed, binary_to_term(<<Bytes/binary, 0>>, [used])) || Bytes <- compressed()].

%% A stored block, one with the fixed codes, and one with its own.
compressed() ->
    [
        base64:decode(
            "g1AAAAALeAEBCwD0/20AAAAGc3RvcmVkDhoDBQ=="
        ),
        base64:decode(
            "g1AAAAJgeNrLZWBgik5MSh5Fo4jqqKKyCgBAKOfm"
        ),
        base64:decode(
            "g1AAAADNeNpFjssNwDAIQ7Mq9jl7dqz6g1oUEcAPJ/ec8wxIjkIJ81WawZezAm58UO5noyBDqAZXdDlx"
            "mBJAfbhCbJmddOxuVg2a19fsXVMTKFlg8bw8L+jQTYE="
        )
    ].

malformed(Terms) ->
    each(malformed, fun erlang:binary_to_term/1, [
        <<>>, <<131>>, <<130, 97, 1>>, <<131, 108, -1:32, 106>>, <<131, 105, -1:32>>,
        <<131, 116, 2:32, 97, 1, 106, 97, 1, 106>>, <<131, 70, 16#7ff:12, 0:52>>,
        <<131, 119, 1, 255>>,
        <<131, 77, 1:32, 9, 0>>, <<131, 111, -1:32, 0>>, <<131, 113, 97, 1, 97, 1, 97, 1>>,
        <<131, 110, 2, 1, 5, 0>>, <<131, 108, 0:32, 97, 1>>, <<131, 80, 9:32, 0, 0>>, a
    ]),
    Encoded = [term_to_binary(Term, [{minor_version, 2}]) || Term <- Terms] ++ compressed(),
    Cut = [binary_part(Bytes, 0, below(size(Bytes))) || Bytes <- Encoded],
    show(cut, lists:usort([outcome(fun() -> binary_to_term(Bytes) end) || Bytes <- Cut])),
    Decode = fun(Bytes) -> outcome(fun() -> is_list([binary_to_term(id(Bytes))]) end) end,
    show(damaged, [O || B <- Encoded, O <- [Decode(damage(B))], O =/= true, O =/= {error, badarg}]).

damage(Bytes) ->
    Place = below(size(Bytes)),
    <<Front:Place/binary, Byte, Back/binary>> = Bytes,
    <<Front/binary, (Byte bxor (1 bsl below(8))), Back/binary>>.

hashes(Edges, Terms) ->
    Hash = fun(T) -> {erlang:phash2(T), erlang:phash2(T, 1 bsl 32), old_hash(T)} end,
    each(hash, Hash, Edges),
    sum(hashes, lists:map(Hash, [maps:from_keys(lists:seq(1, 100), a) | Terms])),
    each(range, fun erlang:phash2/2, [{a, 0}, {a, 1}, {a, 1 bsl 32 + 1}, {a, 1.0}]),
    each(words, fun erts_debug:flat_size/1, [a, 1 bsl 59, 1 bsl 64, 1.0, {}, [{a}], #{a => 1}]).

old_hash(Term) -> erlang:phash(Term, 1 bsl 32).

checksums() ->
    Data = [terms_check:bytes(Size) || Size <- [0, 1, 55, 56, 64, 300]],
    [
        show(sums, {erlang:crc32(D), erlang:adler32([D]), erlang:crc32(7, D), erlang:md5([D, 1])})
     || D <- Data
    ],
    [
        show(combined, {
            erlang:crc32_combine(erlang:crc32("ab"), erlang:crc32(D), size(D)),
            erlang:adler32_combine(erlang:adler32("ab"), erlang:adler32(D), size(D))
        })
     || D <- Data
    ],
    show(md5, erlang:md5_final(
        lists:foldl(fun(D, C) -> erlang:md5_update(C, D) end, erlang:md5_init(), Data)
    )),
    each(refused, fun erlang:crc32/2, [{-1, []}, {1 bsl 32, []}, {0, [a]}]).
