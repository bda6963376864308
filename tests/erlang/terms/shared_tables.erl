%% ets, persistent_term, atomics and counters.
-module(shared_tables).
-export([start/0]).
-import(terms_check, [each/3, show/2, sum/2, outcome/1, below/1, pick/1]).

start() ->
    terms_check:seed(4),
    [operations(Type) || Type <- [set, ordered_set, bag, duplicate_bag]],
    updates(),
    walks(),
    selections(),
    rights(),
    owners(),
    persistent(),
    atomics().

operations(Type) ->
    Table = ets:new(t, [Type, {keypos, 2}]),
    Operations = [
        fun(Object, _) -> ets:insert(Table, Object) end,
        fun(Object, _) -> ets:insert(Table, [Object, {x, below(40)}]) end,
        fun(Object, _) -> ets:insert_new(Table, Object) end,
        fun(Object, _) -> ets:delete_object(Table, Object) end,
        fun(_, Key) -> ets:delete(Table, Key) end,
        fun(_, Key) -> lists:sort(ets:take(Table, Key)) end,
        fun(_, Key) -> {ets:member(Table, Key), lists:sort(ets:lookup(Table, Key))} end,
        fun(_, Key) -> ets:update_counter(Table, Key, {1, 1}) end,
        fun(_, _) -> ets:info(Table, size) end
    ],
    Step = fun(_) ->
        Number = below(40),
        Key = pick([Number, float(Number), {Number}]),
        Operation = pick(Operations),
        outcome(fun() -> Operation({below(3), Key}, Key) end)
    end,
    sum(Type, lists:map(Step, lists:seq(1, 600))),
    sum(Type, lists:sort([term_to_binary(O, [{minor_version, 2}]) || O <- ets:tab2list(Table)])),
    each(insert, fun(Objects) -> ets:insert(Table, Objects) end, [
        {a}, a, [{a, new}, {b}], [{a, b} | c]
    ]),
    show(atomic, ets:lookup(Table, new)),
    show(cleared, [
        ets:delete_all_objects(Table), ets:first(Table), ets:delete(Table), ets:info(Table)
    ]).

updates() ->
    Table = ets:new(t, []),
    ets:insert(Table, {k, 10, a}),
    each(counter, fun(Steps) -> ets:update_counter(Table, k, Steps) end, [
        1, {2, -3}, {2, 5, 12, 0}, {2, -1, 0, 9}, [{2, 1}, {2, 1}], [], {1, 1}, {3, 1}, {4, 1}, 1.0,
        [{2, 1}, {3, 1}], 1 bsl 70
    ]),
    each(default, fun(Key, Default) -> ets:update_counter(Table, Key, 2, Default) end, [
        {new, {x, 5}}, {new, {x, 5}}, {other, {x}}, {other, x}
    ]),
    each(element, fun(Key, Changes) -> ets:update_element(Table, Key, Changes) end, [
        {k, {3, b}}, {k, [{2, 0}, {3, c}]}, {k, {1, j}}, {k, {4, a}}, {none, {2, a}}, {k, a}
    ]),
    each(lookup, fun(Key, N) -> ets:lookup_element(Table, Key, N) end, [{k, 3}, {k, 4}, {none, 1}]),
    Bag = ets:new(t, [duplicate_bag]),
    [ets:insert(Bag, {k, N}) || N <- [3, 1, 2, 1, 4]],
    show(oldest_first, {ets:delete_object(Bag, {k, 2}), ets:lookup(Bag, k)}),
    show(left, lists:sort(ets:tab2list(Table))).

walks() ->
    Ordered = ets:new(t, [ordered_set]),
    ets:insert(Ordered, [{Key} || Key <- [3, 1.5, a, {1}, 1, 2.0, "s"]]),
    show(ends, [ets:first(Ordered), ets:last(Ordered), ets:tab2list(Ordered)]),
    each(step, fun(Key) -> {ets:prev(Ordered, Key), ets:next(Ordered, Key)} end, [
        0, 1, 2, 2.5, "s"
    ]),
    show(folds, [
        Fold(fun({K}, L) -> [K | L] end, [], Ordered) || Fold <- [fun ets:foldl/3, fun ets:foldr/3]
    ]),
    Set = ets:new(t, []),
    ets:insert(Set, [{N} || N <- lists:seq(1, 100)]),
    show(missing, outcome(fun() -> ets:next(Set, 0) end)),
    show(drained, {
        ets:foldl(fun({K}, Sum) -> ets:delete(Set, K), Sum + K end, 0, Set), ets:info(Set, size)
    }).

selections() ->
    Table = ets:new(t, [ordered_set]),
    ets:insert(Table, [
        {1, a, a}, {2, b, [1, 2]}, {3, #{k => 1, j => 2}, 3.0}, {4, 4}, {{5, x}, c, 5}
    ]),
    each(match, fun(Pattern) -> {ets:match(Table, Pattern), ets:match_object(Table, Pattern)} end, [
        {'$2', '$1', '_'}, {'_', '$1', '$1'}, {2, '_', ['$1' | '$10']}, {{5, '_'}, '$0', '_'},
        {'_', #{k => '$1'}, '_'}, {1.0, '_', '_'}, '$1', a
    ]),
    each(select, fun(Spec) -> {ets:select(Table, Spec), ets:select_count(Table, Spec)} end, [
        [{{'$1', '_', '$2'}, [{is_number, '$2'}, {'>=', '$2', 3}], [
            {{'$2', {const, {x}}, ['$1']}}
        ]}],
        [{{'$1', '_', '_'}, [{'orelse', {'=:=', '$1', 1}, {'>', {'*', '$1', 2}, 5}}], [true]}],
        [{{4, '$1'}, [], ['$_']}, {{1, '_', '$1'}, [], ['$$']}],
        [{{'$1', '$2', '_'}, [], [{{{'+', '$1', 1}, {map_get, k, '$2'}}}]}],
        [{{'$1', '_'}, [{'=:=', {self}, {const, x}}], [1]}, {
            {'$1', '_'}, [], [#{'$1' => {size, '$_'}}]
        }],
        [], [{'_', [], []}], [{'_', [], ['$1']}], [{'_', [{nothing, 1}], [1]}],
        [{'_', [], [{1, 2}]}], a
    ]),
    show(caller, ets:select(Table, [{{4, '_'}, [], [{self}]}]) =:= [self()]),
    Keys = [{'$1', [], [{element, 1, '$1'}]}],
    show(chunks, [chunks(ets:select(Table, Keys, 2)), chunks(ets:select_reverse(Table, Keys, 3))]),
    show(run, ets:match_spec_run([{a}, {b}], ets:match_spec_compile(Keys))),
    show(replaced, ets:select_replace(Table, [{{'$1', '$2'}, [], [{{'$1', {'+', '$2', 1}}}]}])),
    show(deleted, ets:select_delete(Table, [{{'$1', '_', '_'}, [{'<', '$1', 3}], [true]}])),
    show(left, {ets:match_delete(Table, {'_', c, '_'}), ets:tab2list(Table)}).

chunks('$end_of_table') -> [];
chunks({Chunk, Continuation}) -> [Chunk | chunks(ets:select(Continuation))].

rights() ->
    each(new, fun ets:new/2, [{"t", []}, {t, a}, {t, [other]}, {t, [{keypos, 0}]}]),
    [
        begin
            Table = ets:new(t, [Access]),
            show(Access, elsewhere(fun() ->
                [
                    outcome(fun() -> ets:insert(Table, {a}) end),
                    outcome(fun() -> ets:lookup(Table, a) end),
                    ets:info(Table, protection),
                    outcome(fun() -> ets:delete(Table) end)
                ]
            end))
        end
     || Access <- [public, protected, private]
    ],
    show(named, [outcome(fun() -> ets:new(first_name, [named_table, bag]) end) || _ <- [1, 2]]),
    show(renamed, [ets:rename(first_name, second_name), ets:whereis(first_name)]),
    show(listed, lists:member(second_name, ets:all())),
    show(info, [
        I || {Item, _} = I <- ets:info(second_name), not lists:member(Item, [id, memory, owner])
    ]).

owners() ->
    Self = self(),
    show(gone, ets:info(elsewhere(fun() -> ets:new(passing, [named_table]) end))),
    show(again, ets:new(passing, [named_table])),
    elsewhere(
        fun() -> ets:insert(ets:new(estate, [named_table, private, {heir, Self, will}]), {a}) end
    ),
    receive
        {'ETS-TRANSFER', Table, _, Data} -> show(inherited, {Table, Data, ets:lookup(Table, a)})
    end,
    {Pid, Monitor} = spawn_monitor(fun() ->
        receive
            {'ETS-TRANSFER', Given, Self, Gift} -> exit({Gift, ets:info(Given, owner) =:= self()})
        end
    end),
    ets:setopts(estate, {heir, none}),
    ets:give_away(estate, Pid, gift),
    receive
        {'DOWN', Monitor, _, _, Reason} -> show(given, {Reason, ets:info(estate, size)})
    end.

elsewhere(Fun) ->
    {_, Monitor} = spawn_monitor(fun() -> exit(Fun()) end),
    receive
        {'DOWN', Monitor, _, _, Result} -> Result
    end.

persistent() ->
    elsewhere(fun() -> persistent_term:put({?MODULE, 1}, kept) end),
    each(get, fun persistent_term:get/1, [{?MODULE, 1}, {?MODULE, 1.0}]),
    show(all, [Entry || {{?MODULE, _}, _} = Entry <- persistent_term:get()]),
    each(erase, fun persistent_term:erase/1, [{?MODULE, 1}, {?MODULE, 1}]),
    show(default, persistent_term:get({?MODULE, 1}, none)).

atomics() ->
    [
        begin
            Array = atomics:new(2, [{signed, IsSigned}]),
            each(put, fun(I, V) -> atomics:put(Array, I, V) end, [
                {0, 1}, {3, 1}, {2, -1}, {1, 1 bsl 63}
            ]),
            each(add, fun(V) -> atomics:add_get(Array, 1, V) end, [
                1 bsl 63 - 1, 1, -1, 1 bsl 64, a
            ]),
            show(swap, [atomics:exchange(Array, 2, 5), atomics:compare_exchange(Array, 2, 4, 6)]),
            show(info, maps:remove(memory, atomics:info(Array)))
        end
     || IsSigned <- [true, false]
    ],
    [
        begin
            Counters = counters:new(1, Options),
            elsewhere(fun() -> counters:add(Counters, 1, 5) end),
            counters:sub(Counters, 1, 7),
            show(counters, counters:get(Counters, 1))
        end
     || Options <- [[], [write_concurrency]]
    ].
