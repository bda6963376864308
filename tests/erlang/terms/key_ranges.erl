%% Patterns that fix the start of an ordered set's key, among keys of every other shape.
-module(key_ranges).
-export([start/0]).

start() ->
    Table = ets:new(ranges, [ordered_set]),
    Pairs = [{Group, Item} || Group <- [1, 2, 2.5, a, {b}], Item <- [-1, x, "y"]],
    Others = [0, atom, {}, {2}, {2.0, z}, {2, x, 3}, {a, x, 3}, #{}, [], [2], <<2>>],
    ets:insert(Table, [{Key} || Key <- Pairs ++ Others]),
    Patterns = [{2, '_'}, {2.0, '_'}, {a, '$1'}, {{b}, '_'}, {{'_'}, x}, {'_', x}, {2, x, '_'},
        {3, '_'}, {'_'}, [2 | '_']],
    [terms_check:show(match, ets:match_object(Table, {Pattern})) || Pattern <- Patterns],
    terms_check:show(deleted, ets:select_delete(Table, [{{{a, '_'}}, [], [true]}])),
    terms_check:show(left, ets:tab2list(Table)).
