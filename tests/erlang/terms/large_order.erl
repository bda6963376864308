%% Terms that are too long or too deep to compare at once.
-module(large_order).
-export([start/0]).
-import(terms_check, [show/2]).

start() ->
    Long = lists:seq(1, 400),
    Bytes = binary:copy(<<"0123456789">>, 60),
    Shapes = [
        fun(End) -> Long ++ [End] end,
        fun(End) -> Long ++ End end,
        fun(End) -> list_to_tuple(Long ++ [End]) end,
        fun(End) -> lists:foldl(fun(N, Inner) -> {[Inner], N} end, End, Long) end,
        fun(End) -> (maps:from_keys(Long, a))#{399 => End} end,
        fun(End) -> (maps:from_keys(lists:seq(-99, -1), a))#{{End} => a} end,
        fun(End) -> <<Bytes/binary, (erlang:phash2(End, 7) + 1):(erlang:phash2(End, 9))>> end,
        fun(End) -> Long ++ if is_atom(End) -> Bytes; true -> End end end,
        fun(End) -> closure(Long ++ [End]) end
    ],
    Ends = [1, 2, 2.0, a, [], <<"0">>],
    [show(order, [order(Shape(A), Shape(B)) || A <- Ends, B <- Ends]) || Shape <- Shapes],
    [
        begin
            Map = maps:from_list([{Shape(End), End} || End <- tl(Ends)]),
            show(keys, [
                {maps:find(Shape(E), Map), map_size(maps:remove(Shape(E), Map))} || E <- Ends
            ])
        end
     || Shape <- Shapes
    ].

closure(Term) -> fun() -> Term end.

order(A, B) when A =:= B -> same;
order(A, B) when A == B -> equal;
order(A, B) when A < B -> less;
order(_, _) -> more.
