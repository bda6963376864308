%% `atomics`. An array is kept by `mote_shared` until its app ends, as a map of the values used.
-module(mote_atomics).
-mote_provides(atomics).

-export([new/2, get/2, put/3, add/3, add_get/3, exchange/3, compare_exchange/4, info/1]).

-define(RANGE, (1 bsl 64)).
-define(IS_VALUE(Term), is_integer(Term), Term >= -(1 bsl 63), Term < ?RANGE).

-spec new(pos_integer(), [{signed, boolean()}]) -> reference().
new(Size, Options) ->
    Least = fun
        ({signed, true}, _) -> -(1 bsl 63);
        ({signed, false}, _) -> 0
    end,
    mote_shared:call(fun(_, State) when is_integer(Size), Size > 0 ->
        Array = make_ref(),
        {Array, State#{{atomics, Array} => {Size, lists:foldl(Least, -(1 bsl 63), Options), #{}}}}
    end).

-spec get(reference(), pos_integer()) -> integer().
get(Array, Index) ->
    add_get(Array, Index, 0).

-spec put(reference(), pos_integer(), integer()) -> ok.
put(Array, Index, Value) ->
    _ = exchange(Array, Index, Value),
    ok.

-spec add(reference(), pos_integer(), integer()) -> ok.
add(Array, Index, Increment) ->
    _ = add_get(Array, Index, Increment),
    ok.

-spec add_get(reference(), pos_integer(), integer()) -> integer().
add_get(Array, Index, Increment) ->
    update(Array, Index, fun(Old, Least) when ?IS_VALUE(Increment) ->
        New = ((Old + Increment - Least) band (?RANGE - 1)) + Least,
        {New, New}
    end).

-spec exchange(reference(), pos_integer(), integer()) -> integer().
exchange(Array, Index, New) ->
    update(Array, Index, fun(Old, Least) when (New - Least) bsr 64 =:= 0 -> {Old, New} end).

-spec compare_exchange(reference(), pos_integer(), integer(), integer()) -> ok | integer().
compare_exchange(Array, Index, Expected, New) ->
    update(Array, Index, fun(Old, Least) when ((Expected - Least) bor (New - Least)) bsr 64 =:= 0 ->
        case Old of
            Expected -> {ok, New};
            _ -> {Old, Old}
        end
    end).

-spec info(reference()) -> #{atom() => integer()}.
info(Array) ->
    mote_shared:call(fun(_, State) ->
        {Size, Least, Values} = map_get({atomics, Array}, State),
        Bytes = erlang:system_info(wordsize) * erts_debug:flat_size(Values),
        {#{size => Size, min => Least, max => Least + ?RANGE - 1, memory => Bytes}, State}
    end).

%% The fun takes the value and the least that there can be, and gives a result and a new value.
-spec update(reference(), pos_integer(), fun((integer(), integer()) -> {term(), integer()})) ->
    term().
update(Array, Index, Fun) ->
    mote_shared:call(fun(_, State) when is_integer(Index), Index > 0 ->
        {Size, Least, Values} = map_get({atomics, Array}, State),
        true = Index =< Size,
        {Result, New} = Fun(maps:get(Index, Values, 0), Least),
        {Result, State#{{atomics, Array} := {Size, Least, Values#{Index => New}}}}
    end).
