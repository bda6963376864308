-module(conversions).
-export([start/0]).
-import(terms_check, [each/3, show/2, sum/2, outcome/1, id/1]).

start() ->
    atoms(),
    iolists(),
    tuples(),
    lists(),
    maps(),
    funs(),
    characters().

atoms() ->
    each(to_list, fun erlang:atom_to_list/1, ['', a, 'é', "a"]),
    each(to_binary, fun erlang:atom_to_binary/2, [
        {'é', latin1}, {'é', utf8}, {a, utf16}, {1, utf8}
    ]),
    show(wide, outcome(fun() -> atom_to_binary(id('漢'), latin1) end)),
    each(from_list, fun(Chars) -> atom_to_binary(list_to_atom(Chars)) end, [
        "", "ab", [16#6f22], [16#d800], [-1], [a], [97 | 98], <<"a">>
    ]),
    each(long, fun(N) -> length(atom_to_list(list_to_atom(lists:duplicate(N, 16#1f600)))) end, [
        255, 256
    ]),
    each(long, fun(N) -> size(atom_to_binary(binary_to_atom(binary:copy(<<"é"/utf8>>, N)))) end, [
        255, 256
    ]),
    each(from_binary, fun erlang:binary_to_atom/2, [
        {<<233>>, latin1}, {<<233>>, utf8}, {<<"a">>, other}, {<<1:1>>, utf8}, {"a", utf8}
    ]),
    Name = lists:reverse(id("nees_reven")),
    show(unknown, outcome(fun() -> list_to_existing_atom(Name) end)),
    {_, Monitor} = spawn_monitor(fun() -> exit(list_to_atom(Name)) end),
    receive
        {'DOWN', Monitor, _, _, _} -> show(known, binary_to_existing_atom(list_to_binary(Name)))
    end.

iolists() ->
    Data = [
        [], <<1>>, [1, [2, <<3>>, []] | <<4>>], [256], [-1], [1 | 2], [a], [<<1:4>>, <<2:4>>], 1,
        <<1:1>>, [1.0], [[[]]]
    ],
    Funs = [
        fun erlang:list_to_binary/1, fun erlang:list_to_bitstring/1, fun erlang:iolist_to_binary/1,
        fun erlang:iolist_size/1, fun(D) -> list_to_binary(erlang:iolist_to_iovec(D)) end,
        fun erlang:binary_to_list/1, fun erlang:bitstring_to_list/1
    ],
    [show(iolist, [outcome(fun() -> Fun(D) end) || Fun <- Funs]) || D <- Data],
    Nested = lists:foldl(
        fun(N, [Last | _] = All) -> [[N, Last | <<N>>] | All] end, [[]], lists:seq(1, 20)
    ),
    Flat = [[lists:duplicate(N, 7), <<1, 2>>] || N <- lists:seq(250, 260)],
    <<_:3, Unaligned:2/binary, _/bits>> = id(<<1, 2, 3>>),
    sum(short, [
        list_to_binary(L) || L <- [[Unaligned], lists:duplicate(600, []) | Nested ++ Flat]
    ]),
    Deep = lists:foldl(fun(N, Inner) -> [Inner, N band 255] end, [], lists:seq(1, 5000)),
    sum(deep, {iolist_size(Deep), binary_to_list(iolist_to_binary(Deep))}),
    each(range, fun erlang:binary_to_list/3, [
        {<<1, 2, 3>>, A, B} || A <- [0, 1, 3], B <- [2, 3, 4]
    ]),
    each(split, fun erlang:split_binary/2, [
        {B, N} || B <- [<<1, 2>>, <<1, 2:3>>], N <- [-1, 0, 1, 3, a]
    ]).

tuples() ->
    each(from_list, fun erlang:list_to_tuple/1, [[], [1, [2]], [1 | 2], a]),
    each(to_list, fun erlang:tuple_to_list/1, [{}, {1, {2}}, []]),
    Places = [0, 1, 2, 3, 4, 1.0],
    each(insert, fun erlang:insert_element/3, [{N, {a, b}, x} || N <- Places]),
    each(delete, fun erlang:delete_element/2, [{N, {a, b, c}} || N <- Places]),
    each(append, fun erlang:append_element/2, [{{}, a}, {{a}, b}, {[], a}]),
    each(make, fun erlang:make_tuple/3, [
        {3, x, L} || L <- [[], [{1, a}, {1, b}], [{4, a}], [a], a]
    ]),
    each(record, fun erlang:is_record/2, [{{a}, a}, {{}, a}, {a, a}, {{1}, 1}]),
    each(record, fun erlang:is_record/3, [{{a}, a, 1}, {{a}, a, 2}, {a, a, 1}, {{a}, a, b}]),
    sum(large, erlang:delete_element(77, list_to_tuple(lists:seq(1, 5000)))).

lists() ->
    Pairs = [
        {[1, 2, 1, 1.0], [1, 1.0]}, {[], a}, {[1], a}, {[1 | 2], []}, {a, []}, {[1, 2, 3], [4]}
    ],
    each(append, fun erlang:'++'/2, Pairs),
    each(subtract, fun erlang:'--'/2, Pairs),
    each(reverse, fun lists:reverse/2, Pairs),
    sum(subtract, id(lists:seq(1, 3000)) -- lists:seq(3000, 1, -2)),
    each(member, fun lists:member/2, [{1, [1.0]}, {1, [1 | a]}, {2, [1 | a]}]),
    Keyed = [
        {1, 1, [a, {}, {1.0}]}, {b, 2, [{b}, {a, b}]}, {a, 0, []}, {a, 1, [b | c]}, {a, 1, []}
    ],
    each(keyfind, fun lists:keyfind/3, Keyed),
    each(keysearch, fun lists:keysearch/3, Keyed),
    each(keymember, fun lists:keymember/3, Keyed),
    each(least, fun(A, B) -> {min(A, B), max(A, B)} end, [{1, 1.0}, {1.0, 1}, {a, 1}]).

maps() ->
    Cases = [{Key, Map} || Key <- [a, 1.0], Map <- [#{a => 1, 1 => 2}, none]],
    [
        each(lookup, Fun, Cases)
     || Fun <- [
            fun maps:get/2, fun maps:find/2, fun maps:is_key/2, fun maps:remove/2, fun maps:take/2
        ]
    ],
    [each(store, Fun, [{K, v, M} || {K, M} <- Cases]) || Fun <- [
        fun maps:put/3, fun maps:update/3
    ]],
    each(from_list, fun maps:from_list/1, [[{a, 1}, {a, 2}], [a], [{a, 1} | b], a]),
    each(from_keys, fun maps:from_keys/2, [{[a, b, a], 1}, {[a | b], 1}]),
    each(listed, fun(Map) -> {maps:keys(Map), maps:values(Map), maps:to_list(Map)} end, [
        #{1 => a, 2 => b}, a
    ]),
    Maps = [#{}, #{a => 1}, #{a => 2, b => 3}, x],
    each(merge, fun maps:merge/2, [{A, B} || A <- Maps, B <- Maps]).

funs() ->
    Captured = id(7),
    Local = fun(X) -> X + Captured end,
    Items = [module, arity, env, type, other],
    [
        show(info, [outcome(fun() -> erlang:fun_info(Fun, Item) end) || Item <- Items])
     || Fun <- [Local, fun lists:sort/2, a]
    ],
    show(items, [[Item || {Item, _} <- erlang:fun_info(Fun)] || Fun <- [Local, fun lists:sort/1]]),
    show(text, [list_to_atom(erlang:fun_to_list(fun 'A':'b c'/1)), lists:sublist(
        erlang:fun_to_list(Local), 17
    )]),
    each(exported, fun erlang:function_exported/3, [
        {?MODULE, start, 0}, {?MODULE, start, 1}, {?MODULE, funs, 0}, {nowhere, start, 0}, {1, a, 0}
    ]),
    each(loaded, fun erlang:module_loaded/1, [?MODULE, nowhere, 1]),
    each(apply, fun erlang:apply/3, [
        {terms_check, id, [1]}, {terms_check, id, []}, {1, id, []}, {a, b, c}
    ]),
    Reference = make_ref(),
    show(
        back,
        [
            list_to_pid(pid_to_list(self())) =:= self(),
            list_to_ref(ref_to_list(Reference)) =:= Reference
        ]
    ),
    each(pid, fun erlang:list_to_pid/1, ["<0.12.0>", "<0.1>", "<0.-1.0>", "<0.1.0", "", a]).

characters() ->
    Data = [
        [], <<>>, "aé", [16#6f22, <<"é"/utf8>> | <<"z">>], [1, [2, [16#d800, 3], 4], 5], [1, -1, 2],
        [1, [[<<1, 255, 2>>, 3], 4]], <<1, 255, 2>>, [<<1, 226, 130>>],
        [<<226>>, [<<130>>], <<172>>],
        [<<1, 226>>, [[65], 67], 66], [<<226>>, [], <<>>], <<16#c0>>, <<16#f8>>, <<16#e2, 65>>,
        [1, a], [1 | 2], [16#d800, a], [<<1:3>>], [16#110000], a, 1
    ],
    Cases = [{D, Encoding} || D <- Data, Encoding <- [utf8, latin1]],
    each(to_list, fun unicode:characters_to_list/2, Cases),
    each(to_binary, fun unicode:characters_to_binary/2, Cases),
    Text = "aé" ++ [16#6f22, 16#1f600],
    [
        show(wide, {
            Bytes, unicode:characters_to_list(Bytes, E), unicode:characters_to_list(Cut, E)
        })
     || E <- [utf16, {utf16, little}, utf32, {utf32, little}],
        Bytes <- [unicode:characters_to_binary(Text, unicode, E)],
        Cut <- [binary_part(Bytes, 0, size(Bytes) - 1)]
    ],
    show(encoding, outcome(fun() -> unicode:characters_to_list("a", id(other)) end)).
