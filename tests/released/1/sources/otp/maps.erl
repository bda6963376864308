%% The same for `maps`.
-module(maps).
-export([remove/2, keys/1, values/1, from_list/1, to_list/1, fold/3]).

-spec remove(term(), map()) -> map().
remove(Key, Map) -> mote_maps:remove(Key, Map).

-spec keys(map()) -> list().
keys(Map) -> mote_maps:keys(Map).

-spec values(map()) -> list().
values(Map) -> mote_maps:values(Map).

-spec from_list(list()) -> map().
from_list(Pairs) -> mote_maps:from_list(Pairs).

-spec to_list(map()) -> list().
to_list(Map) -> [{Key, map_get(Key, Map)} || Key <- keys(Map)].

-spec fold(fun(), term(), map()) -> term().
fold(Fun, First, Map) ->
    lists:foldl(fun({Key, Value}, Total) -> Fun(Key, Value, Total) end, First, to_list(Map)).
