%% Code that passes the widths of Mote's operands: wide frames, large selects and literals.
-module(large_code).
-export([start/0, id/1]).
-compile(nowarn_deprecated_catch).

-define(TEN(M, N), ?M(N), ?M(N + 1), ?M(N + 2), ?M(N + 3), ?M(N + 4), ?M(N + 5), ?M(N + 6), ?M(N + 7), ?M(N + 8), ?M(N + 9)).
-define(FIFTY(M, N), ?TEN(M, N), ?TEN(M, N + 10), ?TEN(M, N + 20), ?TEN(M, N + 30), ?TEN(M, N + 40)).
-define(MANY(M, N), ?FIFTY(M, N), ?FIFTY(M, N + 50), ?FIFTY(M, N + 100)).
-define(FIVE_CASES(M, N), ?M(N); ?M(N + 1); ?M(N + 2); ?M(N + 3); ?M(N + 4)).
-define(CASES(M, N), ?FIVE_CASES(M, N); ?FIVE_CASES(M, N + 5); ?FIVE_CASES(M, N + 10); ?FIVE_CASES(M, N + 15)).
-define(MANY_CASES(M), ?CASES(M, 0); ?CASES(M, 20); ?CASES(M, 40); ?CASES(M, 60)).

-define(SAME(N), (N)).
-define(CALL(N), hide(N)).
-define(SUM(N), X + (N)).
-define(BYTE(N), (hide(N)):9).
-define(FIELD(N), (N) => hide(N)).
-define(ENTRY(N), {(N) rem 7, N} => [N]).
-define(DENSE(N), (N) -> {dense, N}).
-define(NEGATIVE(N), -1 - (N) -> {negative, N}).
-define(SPARSE(N), 100000 * (N + 1) -> {sparse, N}).
-define(HIGH(N), (1 bsl 40) + (N) -> {high, N}).

start() ->
    show(wide_frame()),
    show(wide_try()),
    show(many_registers(hide(1))),
    show(<<?MANY(BYTE, 0)>>),
    show(lists:sort(maps:to_list(#{?MANY(FIELD, 0)}))),
    show(lists:sort(maps:to_list((hide(#{}))#{?MANY(FIELD, 0)}))),
    Keys = lists:seq(-82, 82) ++ [N * 50000 || N <- lists:seq(1, 170)],
    show([select(X) || X <- Keys ++ [(1 bsl 40) + N || N <- lists:seq(-1, 81)]]),
    show([select(X) || X <- hide([1.0, 2.5, 100000.0, -3.0, one, two, [], {}])]),
    literals().

id(Term) -> Term.
hide(Term) -> ?MODULE:id(Term).
show(Term) -> io:format("~w~n", [Term]).

wide_frame() -> {?MANY(CALL, 0), ?MANY(CALL, 150)}.

wide_try() ->
    {?MANY(CALL, 0), catch throw(hide(ball)), try 1 / hide(0) catch error:Reason -> Reason end}.

many_registers(X) -> {?MANY(SUM, 0), X / 2}.

select(X) ->
    case X of
        ?MANY_CASES(DENSE);
        ?MANY_CASES(NEGATIVE);
        ?MANY_CASES(SPARSE);
        ?MANY_CASES(HIGH);
        2.5 -> float;
        one -> 1;
        two -> 2;
        _ -> other
    end.

literals() ->
    Map = hide(#{?MANY(ENTRY, 0), a => 1, 1 => a, 0.5 => b, "k" => c, <<"k">> => d, [] => e}),
    show([maps:get({N rem 7, N}, Map) || N <- lists:seq(0, 149)]),
    show({map_size(Map), [maps:find(Key, Map) || Key <- [a, 1, 0.5, "k", <<"k">>, [], 1.0]]}),
    show(Map =:= maps:from_list(maps:to_list(Map))),
    show(hide(["suffix", "fix", "a suffix", [0 | "fix"], [256, 255], "fix" ++ [0], [$a | b]])),
    show(hide({<<1, 2, 3, 4, 5>>, <<1:9>>, <<>>, {}, #{}, -0.0, 'a b', ''})),
    Tuple = hide({?MANY(SAME, 0), ?MANY(SAME, 150)}),
    show(tuple_size(Tuple) =:= 300 andalso element(300, Tuple)).
