%% The process dictionary: a map, or `[]` until something is put in it.
-module(mote_dictionary).
-mote_provides(erlang).

-export([get/0, get/1, put/2, erase/0, erase/1, get_keys/0, get_keys/1]).

-compile({no_auto_import, [get/0, get/1, put/2, erase/0, erase/1, get_keys/0, get_keys/1]}).

-include("mote_engine.hrl").

-spec get() -> [{term(), term()}].
get() ->
    case mote_vm:local(?DICTIONARY) of
        [] -> [];
        Map -> entries(Map, map_size(Map), [])
    end.

-spec entries(map(), non_neg_integer(), list()) -> [{term(), term()}].
entries(_, 0, Later) ->
    Later;
entries(Map, Count, Later) ->
    Index = Count - 1,
    Entry = {mote_vm:map_key_at(Map, Index), mote_vm:map_value_at(Map, Index)},
    entries(Map, Index, [Entry | Later]).

-spec get(term()) -> term().
get(Key) ->
    case mote_vm:local(?DICTIONARY) of
        #{Key := Value} -> Value;
        _ -> undefined
    end.

-spec put(term(), term()) -> term().
put(Key, Value) ->
    case mote_vm:local(?DICTIONARY) of
        #{Key := Old} = Map ->
            mote_vm:set_local(?DICTIONARY, Map#{Key := Value}),
            Old;
        [] ->
            mote_vm:set_local(?DICTIONARY, #{Key => Value}),
            undefined;
        Map ->
            mote_vm:set_local(?DICTIONARY, Map#{Key => Value}),
            undefined
    end.

-spec erase() -> [{term(), term()}].
erase() ->
    Entries = get(),
    mote_vm:set_local(?DICTIONARY, []),
    Entries.

-spec erase(term()) -> term().
erase(Key) ->
    case mote_vm:local(?DICTIONARY) of
        #{Key := Old} = Map ->
            mote_vm:set_local(?DICTIONARY, maps:remove(Key, Map)),
            Old;
        _ ->
            undefined
    end.

-spec get_keys() -> [term()].
get_keys() ->
    [Key || {Key, _} <- get()].

-spec get_keys(term()) -> [term()].
get_keys(Wanted) ->
    [Key || {Key, Value} <- get(), Value =:= Wanted].
