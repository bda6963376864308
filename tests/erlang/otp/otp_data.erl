%% OTP's own modules for data, as they are.
-module(otp_data).
-export([start/0]).

start() ->
    rand:seed(exsss, {1, 2, 3}),
    Numbers = [rand:uniform(200) || _ <- lists:seq(1, 60)],
    show([Numbers, rand:uniform(), rand:bytes(5)]),
    sequences(Numbers),
    collections(Numbers),
    texts(),
    dates().

show(Terms) -> [io:format("~w~n", [Term]) || Term <- Terms].

sequences(Numbers) ->
    Pairs = [{N rem 7, N} || N <- Numbers],
    Queue = lists:foldl(fun queue:in/2, queue:new(), Numbers),
    Array = lists:foldl(fun(N, A) -> array:set(N, N * N, A) end, array:new(), Numbers),
    show([
        lists:usort(Numbers),
        lists:keysort(1, Pairs),
        lists:sort(fun erlang:'>='/2, Numbers),
        lists:partition(fun(N) -> N > 99 end, Numbers),
        lists:flatten([1, [2, [[3]], []]]),
        lists:keytake(3, 1, Pairs),
        lists:uniq(Numbers),
        proplists:get_all_values(2, Pairs),
        lists:sort(proplists:get_keys(Pairs)),
        proplists:expand([{a, [b, c]}], [a, d]),
        queue:to_list(queue:reverse(queue:drop(Queue))),
        queue:peek_r(queue:filter(fun(N) -> N < 50 end, Queue)),
        array:sparse_to_orddict(Array)
    ]).

collections(Numbers) ->
    {Front, Back} = lists:split(30, Numbers),
    Pairs = [{N, -N} || N <- Numbers],
    Map = maps:from_list(Pairs),
    Tree = lists:foldl(
        fun gb_trees:delete_any/2, gb_trees:from_orddict(orddict:from_list(Pairs)), Front
    ),
    Sorted = fun(M) -> lists:sort(maps:to_list(M)) end,
    show([
        Sorted(maps:filter(fun(K, _) -> K > 100 end, maps:map(fun(K, V) -> K * V end, Map))),
        maps:fold(fun(K, _, Sum) -> K + Sum end, 0, maps:iterator(Map)),
        Sorted(maps:merge_with(
            fun(_, A, B) -> A + B end, maps:with(Front, Map), maps:without(Back, Map)
        )),
        Sorted(maps:groups_from_list(fun(N) -> N rem 3 end, Numbers)),
        Sorted(maps:intersect(Map, maps:from_keys(Front, x))),
        gb_trees:to_list(Tree),
        gb_trees:smallest(Tree),
        gb_sets:to_list(gb_sets:intersection(gb_sets:from_list(Front), gb_sets:from_list(Back))),
        ordsets:subtract(ordsets:from_list(Front), ordsets:from_list(Back)),
        dict:to_list(dict:update_counter(hd(Numbers), 1, dict:from_list(Pairs)))
    ]),
    show([
        lists:sort(sets:to_list(sets:union(sets:from_list(Front, V), sets:from_list(Back, V))))
     || V <- [[{version, 1}], [{version, 2}]]
    ]).

texts() ->
    Text = <<"  Grüße, wide world  "/utf8>>,
    show([
        string:uppercase(Text),
        string:lexemes(Text, " ,"),
        string:split(string:trim(Text), "w", all),
        string:length([$e, 16#301, $x]),
        string:pad("ab", 5, leading, $.),
        string:find(Text, "w", trailing),
        string:replace("a-b-c", "-", "+", all),
        unicode:characters_to_nfc_list([$e, 16#301]),
        base64:encode(Text),
        base64:mime_decode("R3 L\nDvA=="),
        binary:encode_hex(Text),
        io_lib:fread("~d ~f ~a", "12 1.5e3 word")
    ]),
    io:format("~p~n", [
        [{key, "text", <<"bytes">>, 1.5e10, #{1 => 'A b'}} || _ <- lists:seq(1, 4)]
    ]),
    io:format("~8.3f|~e|~g|~-6s|~6w|~.16B|~c|~ts|~P~n", [
        3.14159, 1234.5, 0.5, ab, [1], 255, $x, Text, Text, 3
    ]).

dates() ->
    Moment = {{2024, 2, 29}, {23, 59, 58}},
    show([
        calendar:gregorian_seconds_to_datetime(calendar:datetime_to_gregorian_seconds(Moment) + 2),
        calendar:day_of_the_week(2024, 2, 29),
        calendar:iso_week_number({2021, 1, 3}),
        calendar:rfc3339_to_system_time("2024-02-29T23:59:58+01:00"),
        calendar:system_time_to_rfc3339(1709251198123, [{unit, millisecond}, {offset, "Z"}])
    ]).
