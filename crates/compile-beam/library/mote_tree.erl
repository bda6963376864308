%% An AVL tree in which keys that compare equal are one key, as in an ordered set of `ets`.
-module(mote_tree).

-export([find/2, put/3, remove/2, beyond/3, fold/4]).

-export_type([tree/0, direction/0, bound/0, range/0]).

-type tree() :: [] | {Height :: pos_integer(), Key :: term(), Value :: term(), tree(), tree()}.
-type direction() :: forward | backward.

%% Where a walk has come to: a key, or the edge that it starts from.
-type bound() :: {term()} | edge.
%% The keys that are tuples of a size and start with some elements, or all keys.
-type range() :: {Size :: pos_integer(), Start :: list()} | all.

%% A key's value, or `[]`.
-spec find(term(), tree()) -> term().
find(Key, {_, Here, _, Left, _}) when Key < Here -> find(Key, Left);
find(Key, {_, Here, _, _, Right}) when Key > Here -> find(Key, Right);
find(_, {_, _, Value, _, _}) -> Value;
find(_, []) -> [].

-spec put(term(), term(), tree()) -> tree().
put(Key, New, {_, Here, Value, Left, Right}) when Key < Here ->
    balance(Here, Value, put(Key, New, Left), Right);
put(Key, New, {_, Here, Value, Left, Right}) when Key > Here ->
    balance(Here, Value, Left, put(Key, New, Right));
put(Key, New, {Height, _, _, Left, Right}) ->
    {Height, Key, New, Left, Right};
put(Key, New, []) ->
    {1, Key, New, [], []}.

-spec remove(term(), tree()) -> tree().
remove(Key, {_, Here, Value, Left, Right}) when Key < Here ->
    balance(Here, Value, remove(Key, Left), Right);
remove(Key, {_, Here, Value, Left, Right}) when Key > Here ->
    balance(Here, Value, Left, remove(Key, Right));
remove(_, {_, _, _, Left, Right}) ->
    case beyond(edge, forward, Right) of
        {Next, Value} -> balance(Next, Value, Left, remove(Next, Right));
        none -> Left
    end;
remove(_, []) ->
    [].

%% The nearest entry beyond a bound.
-spec beyond(bound(), direction(), tree()) -> {term(), term()} | none.
beyond(Bound, Direction, {_, Key, Value, Left, Right}) ->
    {Near, Far, IsBeyond} =
        case Direction of
            forward -> {Left, Right, Bound =:= edge orelse {Key} > Bound};
            backward -> {Right, Left, Bound =:= edge orelse {Key} < Bound}
        end,
    case IsBeyond andalso beyond(Bound, Direction, Near) of
        false -> beyond(Bound, Direction, Far);
        none -> {Key, Value};
        Nearer -> Nearer
    end;
beyond(_, _, []) ->
    none.

%% Folds over the entries in a range, in order.
-spec fold(fun((term(), term(), Sum) -> Sum), Sum, range(), tree()) -> Sum.
fold(Fun, Sum, Range, {_, Key, Value, Left, Right}) ->
    case side(Key, Range) of
        below -> fold(Fun, Sum, Range, Right);
        above -> fold(Fun, Sum, Range, Left);
        within -> fold(Fun, Fun(Key, Value, fold(Fun, Sum, Range, Left)), Range, Right)
    end;
fold(_, Sum, _, []) ->
    Sum.

-spec side(term(), range()) -> below | within | above.
side(_, all) ->
    within;
side(Key, {Size, Start}) when is_tuple(Key) ->
    case {tuple_size(Key), lists:sublist(tuple_to_list(Key), length(Start))} of
        Lower when Lower < {Size, Start} -> below;
        Higher when Higher > {Size, Start} -> above;
        _ -> within
    end;
side(Key, _) when Key < {} ->
    below;
side(_, _) ->
    above.

-spec balance(term(), term(), tree(), tree()) -> tree().
balance(Key, Value, Left, Right) ->
    case {height(Left) - height(Right), Left, Right} of
        {2, {_, K1, V1, A, Inner}, _} ->
            case {height(Inner) > height(A), Inner} of
                {true, {_, K2, V2, B, C}} ->
                    node(K2, V2, node(K1, V1, A, B), node(Key, Value, C, Right));
                _ ->
                    node(K1, V1, A, node(Key, Value, Inner, Right))
            end;
        {-2, _, {_, K1, V1, Inner, D}} ->
            case {height(Inner) > height(D), Inner} of
                {true, {_, K2, V2, B, C}} ->
                    node(K2, V2, node(Key, Value, Left, B), node(K1, V1, C, D));
                _ ->
                    node(K1, V1, node(Key, Value, Left, Inner), D)
            end;
        _ ->
            node(Key, Value, Left, Right)
    end.

-spec node(term(), term(), tree(), tree()) -> tree().
node(Key, Value, Left, Right) ->
    {max(height(Left), height(Right)) + 1, Key, Value, Left, Right}.

-spec height(tree()) -> non_neg_integer().
height([]) -> 0;
height(Tree) -> element(1, Tree).
