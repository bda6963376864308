%% The built-in functions of `ets`, other than those that take patterns.
-module(mote_ets).
-mote_provides(ets).

-export([new/2, delete/1, rename/2, give_away/3, setopts/2, safe_fixtable/2]).
-export([all/0, whereis/1, info/1, info/2, tab2list/1]).
-export([lookup/2, member/2, lookup_element/3, lookup_element/4]).
-export([insert/2, insert_new/2, delete/2, delete_object/2, take/2, internal_delete_all/2]).
-export([update_counter/3, update_counter/4, update_element/3, update_element/4]).
-export([first/1, last/1, next/2, prev/2, slot/2]).
-export([first_lookup/1, last_lookup/1, next_lookup/2, prev_lookup/2]).

-compile({no_auto_import, [whereis/1]}).

-define(END, '$end_of_table').
-define(ITEMS, [
    id, decentralized_counters, read_concurrency, write_concurrency, compressed, memory, owner,
    heir, name, size, node, named_table, type, keypos, protection
]).

-type table() :: ets:table().
-type found() :: {term(), [tuple()]} | ?END.

-spec new(atom(), list()) -> table().
new(Name, Options) -> mote_tables:new(Name, Options).

-spec delete(table()) -> true.
delete(Table) -> mote_tables:delete(Table).

-spec rename(table(), atom()) -> table().
rename(Table, Name) -> mote_tables:rename(Table, Name).

-spec give_away(table(), pid(), term()) -> true.
give_away(Table, Pid, Data) -> mote_tables:give_away(Table, Pid, Data).

-spec setopts(table(), tuple() | [tuple()]) -> true.
setopts(Table, Options) -> mote_tables:set_options(Table, Options).

-spec safe_fixtable(table(), boolean()) -> true.
safe_fixtable(Table, true) -> mote_tables:fix(Table, 1);
safe_fixtable(Table, false) -> mote_tables:fix(Table, -1);
safe_fixtable(Table, Other) -> error(badarg, [Table, Other]).

-spec all() -> [table()].
all() -> mote_tables:all().

-spec whereis(atom()) -> table() | undefined.
whereis(Name) when is_atom(Name) -> mote_tables:inspect(Name, fun(#{id := Id}) -> Id end);
whereis(Other) -> error(badarg, [Other]).

-spec info(table()) -> [{atom(), term()}] | undefined.
info(Table) ->
    mote_tables:inspect(Table, fun(Entry) -> [{Item, item(Item, Entry)} || Item <- ?ITEMS] end).

-spec info(table(), atom()) -> term().
info(Table, Item) ->
    mote_tables:inspect(Table, fun(Entry) -> item(Item, Entry) end).

-spec item(atom(), mote_tables:entry()) -> term().
item(size, #{table := Contents}) -> element(3, mote_table:info(Contents));
item(memory, #{table := Contents}) -> erts_debug:flat_size(objects(Contents));
item(heir, #{heir := {Pid, _}}) -> Pid;
item(node, _) -> nonode@nohost;
item(fixed, #{fixed := Count}) -> Count > 0;
item(Item, Entry) when Item =/= table, is_map_key(Item, Entry) -> map_get(Item, Entry);
item(Item, _) -> false = not lists:member(Item, ?ITEMS).

-spec tab2list(table()) -> [tuple()].
tab2list(Table) ->
    mote_tables:read(Table, fun objects/1).

-spec objects(mote_table:table()) -> [tuple()].
objects(Contents) ->
    Add = fun(_, Objects, Before) -> lists:reverse(Objects, Before) end,
    lists:reverse(mote_table:fold(Add, [], Contents), []).

-spec lookup(table(), term()) -> [tuple()].
lookup(Table, Key) ->
    mote_tables:read(Table, fun(Contents) -> mote_table:lookup(Key, Contents) end).

-spec member(table(), term()) -> boolean().
member(Table, Key) ->
    mote_tables:read(Table, fun(Contents) -> mote_table:lookup(Key, Contents) =/= [] end).

-spec lookup_element(table(), term(), pos_integer()) -> term().
lookup_element(Table, Key, Position) ->
    case elements(Table, Key, Position) of
        {ok, Found} -> Found;
        error -> error(badarg, [Table, Key, Position])
    end.

-spec lookup_element(table(), term(), pos_integer(), term()) -> term().
lookup_element(Table, Key, Position, Default) ->
    case elements(Table, Key, Position) of
        {ok, Found} -> Found;
        error -> Default
    end.

-spec elements(table(), term(), pos_integer()) -> {ok, term()} | error.
elements(Table, Key, Position) ->
    mote_tables:read(Table, fun(Contents) when is_integer(Position), Position > 0 ->
        {Type, _, _} = mote_table:info(Contents),
        case [element(Position, Object) || Object <- mote_table:lookup(Key, Contents)] of
            [] -> error;
            [Only] when Type =:= set; Type =:= ordered_set -> {ok, Only};
            All -> {ok, All}
        end
    end).

-spec insert(table(), tuple() | [tuple()]) -> true.
insert(Table, Object) when is_tuple(Object) ->
    insert(Table, [Object]);
insert(Table, Objects) ->
    mote_tables:write(Table, fun(Contents) -> {true, insert_all(Objects, Contents)} end).

-spec insert_all([tuple()], mote_table:table()) -> mote_table:table().
insert_all([Object | Rest], Contents) -> insert_all(Rest, mote_table:insert(Object, Contents));
insert_all([], Contents) -> Contents.

-spec insert_new(table(), tuple() | [tuple()]) -> boolean().
insert_new(Table, Object) when is_tuple(Object) ->
    insert_new(Table, [Object]);
insert_new(Table, Objects) ->
    mote_tables:write(Table, fun(Contents) ->
        Keys = [mote_table:key(Object, Contents) || Object <- Objects],
        case [Key || Key <- Keys, mote_table:lookup(Key, Contents) =/= []] of
            [] -> {true, insert_all(Objects, Contents)};
            _ -> {false, Contents}
        end
    end).

-spec delete(table(), term()) -> true.
delete(Table, Key) ->
    mote_tables:write(Table, fun(Contents) -> {true, mote_table:replace(Key, [], Contents)} end).

-spec delete_object(table(), tuple()) -> true.
delete_object(Table, Object) ->
    mote_tables:write(Table, fun(Contents) ->
        {true, mote_table:delete_object(Object, Contents)}
    end).

-spec take(table(), term()) -> [tuple()].
take(Table, Key) ->
    mote_tables:write(Table, fun(Contents) ->
        {mote_table:lookup(Key, Contents), mote_table:replace(Key, [], Contents)}
    end).

-spec internal_delete_all(table(), undefined) -> non_neg_integer().
internal_delete_all(Table, _) ->
    mote_tables:write(Table, fun(Contents) ->
        {element(3, mote_table:info(Contents)), mote_table:clear(Contents)}
    end).

-spec update_counter(table(), term(), term()) -> integer() | [integer()].
update_counter(Table, Key, Steps) ->
    mote_tables:write(Table, fun(Contents) ->
        mote_table:update_counter(Key, Steps, [], Contents)
    end).

-spec update_counter(table(), term(), term(), tuple()) -> integer() | [integer()].
update_counter(Table, Key, Steps, Default) ->
    mote_tables:write(Table, fun(Contents) when is_tuple(Default) ->
        mote_table:update_counter(Key, Steps, [Default], Contents)
    end).

-spec update_element(table(), term(), tuple() | [tuple()]) -> boolean().
update_element(Table, Key, Changes) ->
    mote_tables:write(Table, fun(Contents) ->
        mote_table:update_element(Key, Changes, [], Contents)
    end).

-spec update_element(table(), term(), tuple() | [tuple()], tuple()) -> boolean().
update_element(Table, Key, Changes, Default) ->
    mote_tables:write(Table, fun(Contents) when is_tuple(Default) ->
        mote_table:update_element(Key, Changes, [Default], Contents)
    end).

-spec first(table()) -> term().
first(Table) -> key(first_lookup(Table)).

-spec last(table()) -> term().
last(Table) -> key(last_lookup(Table)).

-spec next(table(), term()) -> term().
next(Table, Key) -> key(next_lookup(Table, Key)).

-spec prev(table(), term()) -> term().
prev(Table, Key) -> key(prev_lookup(Table, Key)).

-spec key(found()) -> term().
key({Key, _}) -> Key;
key(?END) -> ?END.

-spec first_lookup(table()) -> found().
first_lookup(Table) -> step(Table, edge, forward).

-spec last_lookup(table()) -> found().
last_lookup(Table) -> step(Table, edge, backward).

-spec next_lookup(table(), term()) -> found().
next_lookup(Table, Key) -> step(Table, {Key}, forward).

-spec prev_lookup(table(), term()) -> found().
prev_lookup(Table, Key) -> step(Table, {Key}, backward).

-spec step(table(), mote_tree:bound(), mote_tree:direction()) -> found().
step(Table, Bound, Direction) ->
    case mote_tables:step(Table, Bound, Direction) of
        none -> ?END;
        Found -> Found
    end.

%% Each object has a slot of its own.
-spec slot(table(), non_neg_integer()) -> [tuple()] | ?END.
slot(Table, Index) ->
    mote_tables:read(Table, fun(Contents) ->
        case lists:nthtail(Index, objects(Contents)) of
            [Object | _] -> [Object];
            [] -> ?END
        end
    end).
