%% The contents of an `ets` table, as a value. What is asked wrongly fails with any error.
-module(mote_table).

-export([new/2, clear/1, info/1, key/2, lookup/2, beyond/3, fold/3, fold/4]).
-export([insert/2, replace/3, delete_object/2, update_element/4, update_counter/4]).

-export_type([table/0, type/0]).

%% A key's value is its object, or a list of them with the newest first. Only an ordered set has a
%% tree, since a map tells 1 from 1.0.
-record(table, {
    type :: type(),
    position :: pos_integer(),
    size = 0 :: non_neg_integer(),
    entries :: map() | mote_tree:tree()
}).

-opaque table() :: #table{}.
-type type() :: set | ordered_set | bag | duplicate_bag.

-define(IS_SET(Type), Type =:= set orelse Type =:= ordered_set).

-spec new(type(), pos_integer()) -> table().
new(ordered_set, Position) -> #table{type = ordered_set, position = Position, entries = []};
new(Type, Position) -> #table{type = Type, position = Position, entries = #{}}.

-spec clear(table()) -> table().
clear(#table{type = Type, position = Position}) ->
    new(Type, Position).

-spec info(table()) -> {type(), Position :: pos_integer(), Size :: non_neg_integer()}.
info(#table{type = Type, position = Position, size = Size}) ->
    {Type, Position, Size}.

-spec key(tuple(), table()) -> term().
key(Object, #table{position = Position}) ->
    element(Position, Object).

-spec lookup(term(), table()) -> [tuple()].
lookup(Key, #table{entries = Entries}) ->
    case Entries of
        #{Key := Value} -> objects(Value);
        #{} -> [];
        Tree -> objects(mote_tree:find(Key, Tree))
    end.

-spec objects(tuple() | [tuple()]) -> [tuple()].
objects(Object) when is_tuple(Object) -> [Object];
objects(Newest) -> lists:reverse(Newest, []).

%% The nearest key beyond a bound, with its objects. Other tables than ordered sets go one way only.
-spec beyond(mote_tree:bound(), mote_tree:direction(), table()) -> {term(), [tuple()]} | none.
beyond(Bound, _, #table{entries = Map}) when is_map(Map) ->
    Index =
        case Bound =/= edge andalso mote_vm:map_rank(Map, element(1, Bound)) of
            false -> 0;
            Rank when Rank < 0 -> bnot Rank;
            Rank -> Rank + 1
        end,
    case Index < map_size(Map) of
        true -> {mote_vm:map_key_at(Map, Index), objects(mote_vm:map_value_at(Map, Index))};
        false -> none
    end;
beyond(Bound, Direction, #table{entries = Tree}) ->
    case mote_tree:beyond(Bound, Direction, Tree) of
        {Key, Object} -> {Key, [Object]};
        none -> none
    end.

-spec fold(fun((term(), [tuple()], Sum) -> Sum), Sum, table()) -> Sum.
fold(Fun, Sum, Table) ->
    fold(Fun, Sum, all, Table).

%% Only an ordered set can leave out the keys that are not in the range.
-spec fold(fun((term(), [tuple()], Sum) -> Sum), Sum, mote_tree:range(), table()) -> Sum.
fold(Fun, Start, _, #table{entries = Map}) when is_map(Map) ->
    maps:fold(fun(Key, Value, Sum) -> Fun(Key, objects(Value), Sum) end, Start, Map);
fold(Fun, Start, Range, #table{entries = Tree}) ->
    mote_tree:fold(fun(Key, Object, Sum) -> Fun(Key, [Object], Sum) end, Start, Range, Tree).

%% Gives a key these objects and no others.
-spec replace(term(), [tuple()], table()) -> table().
replace(Key, Objects, #table{size = Size, entries = Entries} = Table) ->
    Changed =
        case Objects of
            [] when is_map(Entries) -> maps:remove(Key, Entries);
            [] -> mote_tree:remove(Key, Entries);
            [Object] when is_map(Entries) -> Entries#{Key => Object};
            [Object] -> mote_tree:put(Key, Object, Entries);
            _ -> Entries#{Key => lists:reverse(Objects, [])}
        end,
    Table#table{size = Size + length(Objects) - length(lookup(Key, Table)), entries = Changed}.

-spec insert(tuple(), table()) -> table().
insert(Object, #table{type = Type} = Table) when ?IS_SET(Type) ->
    replace(key(Object, Table), [Object], Table);
insert(Object, #table{type = Type, size = Size, entries = Entries} = Table) ->
    Key = key(Object, Table),
    Older =
        case maps:get(Key, Entries, []) of
            Only when is_tuple(Only) -> [Only];
            Several -> Several
        end,
    case Type =:= bag andalso lists:member(Object, Older) of
        true -> Table;
        false -> Table#table{size = Size + 1, entries = Entries#{Key => [Object | Older]}}
    end.

-spec delete_object(tuple(), table()) -> table().
delete_object(Object, Table) ->
    Key = key(Object, Table),
    replace(Key, [Other || Other <- lookup(Key, Table), Other =/= Object], Table).

%% `Defaults` holds the object to start from if the key has none, or is empty.
-spec update_element(term(), tuple() | [tuple()], [tuple()], table()) -> {boolean(), table()}.
update_element(Key, Change, Defaults, Table) when is_tuple(Change) ->
    update_element(Key, [Change], Defaults, Table);
update_element(Key, Changes, Defaults, #table{position = KeyPosition} = Table) ->
    Change = fun({Position, Value}, Object) when Position =/= KeyPosition ->
        setelement(Position, Object, Value)
    end,
    case current(Key, Defaults, Table) of
        [Object] -> {true, insert(lists:foldl(Change, Object, Changes), Table)};
        [] -> {false, Table}
    end.

-spec update_counter(term(), term(), [tuple()], table()) -> {integer() | [integer()], table()}.
update_counter(Key, Steps, Defaults, #table{position = KeyPosition} = Table) when is_list(Steps) ->
    [Object] = current(Key, Defaults, Table),
    Count = fun(Step, Before) when element(1, Step) =/= KeyPosition ->
        Value = count(Step, element(element(1, Step), Before)),
        {Value, setelement(element(1, Step), Before, Value)}
    end,
    {Values, Counted} = lists:mapfoldl(Count, Object, Steps),
    {Values, insert(Counted, Table)};
update_counter(Key, Increment, Defaults, Table) when is_integer(Increment) ->
    update_counter(Key, {Table#table.position + 1, Increment}, Defaults, Table);
update_counter(Key, Step, Defaults, Table) ->
    {[Value], Updated} = update_counter(Key, [Step], Defaults, Table),
    {Value, Updated}.

-spec count(tuple(), integer()) -> integer().
count({_, Increment}, Value) when is_integer(Value), is_integer(Increment) ->
    Value + Increment;
count({Position, Increment, Limit, Reset}, Value) when is_integer(Limit), is_integer(Reset) ->
    case count({Position, Increment}, Value) of
        Sum when Increment >= 0, Sum > Limit; Increment < 0, Sum < Limit -> Reset;
        Sum -> Sum
    end.

-spec current(term(), [tuple()], table()) -> [tuple()].
current(Key, Defaults, #table{type = Type, position = Position} = Table) when ?IS_SET(Type) ->
    case lookup(Key, Table) of
        [] -> [setelement(Position, Default, Key) || Default <- Defaults];
        Found -> Found
    end.
