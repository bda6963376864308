%% What OTP's own modules ask of the runtime system about terms.
-module(mote_internal_terms).
-mote_provides(erts_internal).

-export([cmp_term/2, map_next/3, list_to_integer/2]).

-compile({no_auto_import, [list_to_integer/2]}).

-spec cmp_term(term(), term()) -> -1 | 0 | 1.
cmp_term(Left, Right) ->
    mote_order:order(Left, Right, true).

%% One step of an iterator, which is a map after an index or the keys that are left. Given a list
%% in place of `iterator`, it adds all the entries to that.
-spec map_next(non_neg_integer() | list(), map(), iterator | list()) -> term().
map_next(0, Map, Pairs) when is_map(Map), is_list(Pairs) ->
    pairs(Map, map_size(Map) - 1, Pairs);
map_next(Index, Map, iterator) when is_integer(Index), Index >= 0, Index < map_size(Map) ->
    {mote_vm:map_key_at(Map, Index), mote_vm:map_value_at(Map, Index), from(Index + 1, Map)};
map_next(Path, Map, iterator) when Path =:= map_size(Map); Path =:= [], is_map(Map) ->
    none;
map_next([Key | Keys], Map, iterator) when is_map_key(Key, Map) ->
    {Key, map_get(Key, Map), from(Keys, Map)};
map_next(Path, Map, Mode) ->
    error(badarg, [Path, Map, Mode]).

-spec from(non_neg_integer() | list(), map()) -> term().
from(Path, Map) when Path =:= map_size(Map); Path =:= [] -> none;
from(Path, Map) -> [Path | Map].

-spec pairs(map(), integer(), list()) -> list().
pairs(_, -1, Pairs) ->
    Pairs;
pairs(Map, Index, Pairs) ->
    Pair = {mote_vm:map_key_at(Map, Index), mote_vm:map_value_at(Map, Index)},
    pairs(Map, Index - 1, [Pair | Pairs]).

-spec list_to_integer(term(), 2..36) -> {integer(), term()} | no_integer | not_a_list.
list_to_integer(Text, Base) ->
    case mote_digits:integer(Text, Base) of
        error when is_list(Text) -> no_integer;
        error -> not_a_list;
        Found -> Found
    end.
