%% The built-in functions of `maps`.
-module(mote_maps).
-mote_provides(maps).

-export([get/2, find/2, is_key/2, put/3, update/3, remove/2, take/2]).
-export([keys/1, values/1, from_list/1, from_keys/2, merge/2]).

-spec get(term(), map()) -> term().
get(Key, Map) ->
    map_get(Key, Map).

-spec find(term(), map()) -> {ok, term()} | error.
find(Key, Map) ->
    case Map of
        #{Key := Value} -> {ok, Value};
        #{} -> error;
        _ -> error({badmap, Map}, [Key, Map])
    end.

-spec is_key(term(), map()) -> boolean().
is_key(Key, Map) ->
    is_map_key(Key, Map).

-spec put(term(), term(), map()) -> map().
put(Key, Value, Map) ->
    Map#{Key => Value}.

-spec update(term(), term(), map()) -> map().
update(Key, Value, Map) ->
    Map#{Key := Value}.

-spec remove(term(), map()) -> map().
remove(Key, Map) when is_map(Map) ->
    case mote_vm:map_rank(Map, Key) of
        Index when Index < 0 -> Map;
        Index -> mote_vm:map_remove_at(Map, Index)
    end;
remove(Key, Other) ->
    error({badmap, Other}, [Key, Other]).

-spec take(term(), map()) -> {term(), map()} | error.
take(Key, Map) when is_map(Map) ->
    case mote_vm:map_rank(Map, Key) of
        Index when Index < 0 -> error;
        Index -> {mote_vm:map_value_at(Map, Index), mote_vm:map_remove_at(Map, Index)}
    end;
take(Key, Other) ->
    error({badmap, Other}, [Key, Other]).

-spec keys(map()) -> list().
keys(Map) ->
    keys(Map, map_size(Map) - 1, []).

-spec keys(map(), integer(), list()) -> list().
keys(_, -1, Keys) -> Keys;
keys(Map, Index, Keys) -> keys(Map, Index - 1, [mote_vm:map_key_at(Map, Index) | Keys]).

-spec values(map()) -> list().
values(Map) ->
    values(Map, map_size(Map) - 1, []).

-spec values(map(), integer(), list()) -> list().
values(_, -1, Values) -> Values;
values(Map, Index, Values) -> values(Map, Index - 1, [mote_vm:map_value_at(Map, Index) | Values]).

-spec from_list([{term(), term()}]) -> map().
from_list(Pairs) ->
    case put_all(Pairs, #{}) of
        false -> error(badarg, [Pairs]);
        Map -> Map
    end.

-spec put_all(term(), map()) -> map() | false.
put_all([{Key, Value} | Rest], Map) -> put_all(Rest, Map#{Key => Value});
put_all(Rest, Map) -> Rest =:= [] andalso Map.

-spec from_keys(list(), term()) -> map().
from_keys(Keys, Value) when length(Keys) >= 0 -> from_list([{Key, Value} || Key <- Keys]);
from_keys(Other, Value) -> error(badarg, [Other, Value]).

%% The smaller map's entries go into the larger.
-spec merge(map(), map()) -> map().
merge(Old, New) ->
    OldSize = map_size(Old),
    case map_size(New) of
        NewSize when NewSize > OldSize -> add(Old, OldSize - 1, New, false);
        NewSize -> add(New, NewSize - 1, Old, true)
    end.

-spec add(map(), integer(), map(), boolean()) -> map().
add(_, -1, To, _) ->
    To;
add(From, Index, To, Replaces) ->
    Key = mote_vm:map_key_at(From, Index),
    case Replaces orelse not is_map_key(Key, To) of
        true -> add(From, Index - 1, To#{Key => mote_vm:map_value_at(From, Index)}, Replaces);
        false -> add(From, Index - 1, To, Replaces)
    end.
