%% The kind of `counters` that is for many writers at once, which here is like any other.
-module(mote_counters).
-mote_provides(erts_internal).

-export([counters_new/1, counters_get/2, counters_add/3, counters_put/3, counters_info/1]).

-spec counters_new(pos_integer()) -> reference().
counters_new(Size) -> atomics:new(Size, []).

-spec counters_get(reference(), pos_integer()) -> integer().
counters_get(Array, Index) -> atomics:get(Array, Index).

-spec counters_add(reference(), pos_integer(), integer()) -> ok.
counters_add(Array, Index, Increment) -> atomics:add(Array, Index, Increment).

-spec counters_put(reference(), pos_integer(), integer()) -> ok.
counters_put(Array, Index, Value) -> atomics:put(Array, Index, Value).

-spec counters_info(reference()) -> #{size | memory => integer()}.
counters_info(Array) -> maps:with([size, memory], atomics:info(Array)).
