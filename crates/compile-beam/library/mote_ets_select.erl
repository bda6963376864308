%% The built-in functions of `ets` that take patterns and match specifications.
-module(mote_ets_select).
-mote_provides(ets).

-export([match/1, match/2, match/3, match_object/1, match_object/2, match_object/3]).
-export([select/1, select/2, select/3, select_reverse/1, select_reverse/2, select_reverse/3]).
-export([select_count/2, internal_select_delete/2, select_replace/2]).
-export([match_spec_compile/1, is_compiled_ms/1, match_spec_run_r/3, test_ms/2]).

-define(END, '$end_of_table').

-type table() :: ets:table().
-type spec() :: ets:match_spec().
-type continuation() ::
    {table(), spec(), pos_integer(), mote_tree:direction(), mote_tree:bound(), Found :: list()}
    | ?END.
-type chunk() :: {list(), continuation()} | ?END.

-spec match(table(), term()) -> [list()].
match(Table, Pattern) -> select(Table, [{Pattern, [], ['$$']}]).

-spec match(table(), term(), pos_integer()) -> chunk().
match(Table, Pattern, Limit) -> select(Table, [{Pattern, [], ['$$']}], Limit).

-spec match(continuation()) -> chunk().
match(Continuation) -> select(Continuation).

-spec match_object(table(), term()) -> [tuple()].
match_object(Table, Pattern) -> select(Table, [{Pattern, [], ['$_']}]).

-spec match_object(table(), term(), pos_integer()) -> chunk().
match_object(Table, Pattern, Limit) -> select(Table, [{Pattern, [], ['$_']}], Limit).

-spec match_object(continuation()) -> chunk().
match_object(Continuation) -> select(Continuation).

-spec select(table(), spec()) -> list().
select(Table, Spec) ->
    lists:reverse(select_reverse(Table, Spec), []).

-spec select_reverse(table(), spec()) -> list().
select_reverse(Table, Spec) ->
    Add = fun(_, Objects, Found) -> lists:reverse(results(Spec, Objects), Found) end,
    mote_tables:read(Table, fun(Contents) -> fold(Add, [], Spec, Contents) end).

-spec select(table(), spec(), pos_integer()) -> chunk().
select(Table, Spec, Limit) -> select({Table, Spec, Limit, forward, edge, []}).

-spec select_reverse(table(), spec(), pos_integer()) -> chunk().
select_reverse(Table, Spec, Limit) -> select({Table, Spec, Limit, backward, edge, []}).

-spec select_reverse(continuation()) -> chunk().
select_reverse(Continuation) -> select(Continuation).

-spec select(continuation()) -> chunk().
select(?END) ->
    ?END;
select({Table, Spec, Limit, Direction, Bound, Found}) when is_integer(Limit), Limit > 0 ->
    Gather = fun(Contents) ->
        mote_match_spec:check(Spec),
        gather(Found, Bound, Limit, [], {Spec, Direction, Contents})
    end,
    case mote_tables:read(Table, Gather) of
        {[], _} -> ?END;
        {Chunk, none} -> {Chunk, ?END};
        {Chunk, {Reached, Spare}} -> {Chunk, {Table, Spec, Limit, Direction, Reached, Spare}}
    end;
select(Other) ->
    error(badarg, [Other]).

%% `Spare` holds the results for the last key that are not yet in the chunk.
-spec gather(list(), mote_tree:bound(), non_neg_integer(), list(), tuple()) -> {list(), term()}.
gather(Spare, Bound, 0, Chunk, _) ->
    {lists:reverse(Chunk, []), {Bound, Spare}};
gather([Result | Spare], Bound, Room, Chunk, Search) ->
    gather(Spare, Bound, Room - 1, [Result | Chunk], Search);
gather([], Bound, Room, Chunk, {Spec, Direction, Contents} = Search) ->
    case mote_table:beyond(Bound, Direction, Contents) of
        {Key, Objects} -> gather(results(Spec, Objects), {Key}, Room, Chunk, Search);
        none -> {lists:reverse(Chunk, []), none}
    end.

-spec select_count(table(), spec()) -> non_neg_integer().
select_count(Table, Spec) ->
    Add = fun(_, Objects, Count) -> Count + length([[] || true <- results(Spec, Objects)]) end,
    mote_tables:read(Table, fun(Contents) -> fold(Add, 0, Spec, Contents) end).

-spec internal_select_delete(table(), spec()) -> non_neg_integer().
internal_select_delete(Table, Spec) ->
    Delete = fun(Key, Objects, {Count, Contents} = Unchanged) ->
        case [Object || Object <- Objects, mote_match_spec:run(Spec, Object) =/= [true]] of
            Objects ->
                Unchanged;
            Kept ->
                {Count + length(Objects) - length(Kept), mote_table:replace(Key, Kept, Contents)}
        end
    end,
    mote_tables:write(Table, fun(Contents) -> fold(Delete, {0, Contents}, Spec, Contents) end).

%% It fails, and changes nothing, if a result has another key than its object.
-spec select_replace(table(), spec()) -> non_neg_integer().
select_replace(Table, Spec) ->
    Replace = fun(Key, Objects, {Before, Contents}) ->
        Rewrite = fun(Object, Count) ->
            case mote_match_spec:run(Spec, Object) of
                [] ->
                    {Object, Count};
                [New] ->
                    true = mote_table:key(New, Contents) =:= mote_table:key(Object, Contents),
                    {New, Count + 1}
            end
        end,
        {Rewritten, After} = lists:mapfoldl(Rewrite, Before, Objects),
        {After, mote_table:replace(Key, Rewritten, Contents)}
    end,
    mote_tables:write(Table, fun(Contents) ->
        true = element(1, mote_table:info(Contents)) =/= bag,
        fold(Replace, {0, Contents}, Spec, Contents)
    end).

%% Folds over the keys that a specification may match, in order.
-spec fold(fun((term(), [tuple()], Sum) -> Sum), Sum, spec(), mote_table:table()) -> Sum.
fold(Fun, Start, Spec, Contents) ->
    mote_match_spec:check(Spec),
    {Type, Position, _} = mote_table:info(Contents),
    case mote_match_spec:keys(Spec, Position) of
        any ->
            mote_table:fold(Fun, Start, mote_match_spec:range(Spec, Position), Contents);
        Keys ->
            %% A table of the same kind puts them in its order, and knows which are one key.
            Insert = fun(Key, Wanted) -> mote_table:insert({Key}, Wanted) end,
            Visit = fun(Key, _, Sum) -> Fun(Key, mote_table:lookup(Key, Contents), Sum) end,
            mote_table:fold(Visit, Start, lists:foldl(Insert, mote_table:new(Type, 1), Keys))
    end.

-spec results(spec(), list()) -> list().
results(Spec, Objects) ->
    [Result || Object <- Objects, Result <- mote_match_spec:run(Spec, Object)].

-spec match_spec_compile(spec()) -> {compiled_match_spec, spec()}.
match_spec_compile(Spec) ->
    try mote_match_spec:check(Spec) of
        ok -> {compiled_match_spec, Spec}
    catch
        error:_ -> error(badarg, [Spec])
    end.

-spec is_compiled_ms(term()) -> boolean().
is_compiled_ms({compiled_match_spec, _}) -> true;
is_compiled_ms(_) -> false.

-spec match_spec_run_r(list(), {compiled_match_spec, spec()}, list()) -> list().
match_spec_run_r(Terms, {compiled_match_spec, Spec}, Found) when length(Terms) >= 0 ->
    lists:reverse(results(Spec, Terms), Found);
match_spec_run_r(Terms, Compiled, Found) ->
    error(badarg, [Terms, Compiled, Found]).

-spec test_ms(tuple(), spec()) -> {ok, term()} | {error, [{error, string()}]}.
test_ms(Object, Spec) ->
    try mote_match_spec:check(Spec) of
        ok -> {ok, hd(mote_match_spec:run(Spec, Object) ++ [false])}
    catch
        error:_ -> {error, [{error, "The match specification is malformed."}]}
    end.
