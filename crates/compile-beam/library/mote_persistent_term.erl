%% `persistent_term`. The terms are kept by `mote_shared`, so each read makes a copy.
-module(mote_persistent_term).
-mote_provides(persistent_term).

-export([get/0, get/1, get/2, put/2, put_new/2, erase/1, info/0]).

-compile({no_auto_import, [get/0, get/1, put/2, erase/1]}).

-spec get() -> [{term(), term()}].
get() ->
    mote_shared:call(fun(_, State) ->
        {[{Key, Value} || {{persistent, Key}, Value} <- maps:to_list(State)], State}
    end).

-spec get(term()) -> term().
get(Key) ->
    case find(Key) of
        {ok, Value} -> Value;
        error -> error(badarg, [Key])
    end.

-spec get(term(), term()) -> term().
get(Key, Default) ->
    case find(Key) of
        {ok, Value} -> Value;
        error -> Default
    end.

-spec find(term()) -> {ok, term()} | error.
find(Key) ->
    mote_shared:call(fun(_, State) -> {maps:find({persistent, Key}, State), State} end).

-spec put(term(), term()) -> ok.
put(Key, Value) ->
    mote_shared:call(fun(_, State) -> {ok, State#{{persistent, Key} => Value}} end).

-spec put_new(term(), term()) -> ok.
put_new(Key, Value) ->
    mote_shared:call(fun(_, State) ->
        Value = maps:get({persistent, Key}, State, Value),
        {ok, State#{{persistent, Key} => Value}}
    end).

-spec erase(term()) -> boolean().
erase(Key) ->
    mote_shared:call(fun(_, State) ->
        {is_map_key({persistent, Key}, State), maps:remove({persistent, Key}, State)}
    end).

-spec info() -> #{count := non_neg_integer(), memory := non_neg_integer()}.
info() ->
    Terms = get(),
    #{count => length(Terms), memory => erlang:system_info(wordsize) * erts_debug:flat_size(Terms)}.
