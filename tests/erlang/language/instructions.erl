%% Each family of BEAM's instructions, on values that erlc cannot see through.
-module(instructions).
-export([start/0, id/1, add/2]).
-compile(nowarn_deprecated_catch).

-record(point, {x = 0, y = 0, z = 0, tag}).

-define(SHOW(Expression), show(?LINE, fun() -> Expression end)).

start() ->
    tests(),
    arithmetic(),
    floats(),
    guards(),
    records(),
    maps(),
    funs(),
    by_name(),
    exceptions(),
    messages().

id(Term) -> Term.
add(A, B) -> A + B.
hide(Term) -> ?MODULE:id(Term).

show(Line, Fun) ->
    Result =
        try
            Fun()
        catch
            Class:Reason -> {Class, Reason}
        end,
    io:format("~w: ~w~n", [Line, Result]).

samples() ->
    hide([0, 1, -1, 1.0, 40000, 1 bsl 70, a, true, [], [1], {}, {a, 1}, #{}, <<1>>, <<1:3>>]).

tests() ->
    [?SHOW({X, kind(X), types(X), constants(X)}) || X <- samples()],
    ?SHOW([kind(X) || X <- hide([self(), make_ref(), fun id/1, fun add/2])]),
    [
        ?SHOW([{X < Y, X =< Y, X == Y, X /= Y, X =:= Y, X > Y, X >= Y} || Y <- hide([1, 1.0, a])])
     || X <- hide([0, 1, 1.0, a])
    ],
    ?SHOW([{min(X, Y), max(X, Y)} || X <- hide([1, 1.0, 2]), Y <- hide([1, 1.0, a])]).

kind(X) when is_boolean(X) -> boolean;
kind(X) when is_atom(X) -> atom;
kind(X) when is_integer(X) -> integer;
kind(X) when is_float(X) -> float;
kind([]) -> nil;
kind([_ | _]) -> pair;
kind({}) -> empty;
kind({a, _}) -> tagged;
kind(X) when is_map(X) -> map;
kind(X) when is_binary(X) -> binary;
kind(X) when is_bitstring(X) -> bits;
kind(X) when is_port(X) -> port;
kind(X) when is_pid(X) -> pid;
kind(X) when is_reference(X) -> reference;
kind(X) when is_function(X, 1) -> unary;
kind(X) when is_function(X) -> function.

types(X) -> {is_atom(X), is_number(X), is_list(X), is_tuple(X), is_binary(X), is_port(X)}.

constants(X) -> {X == 1, X =:= 1, X =/= [], X < 1, 1 < X, X >= 40000, -1 >= X, X /= a, X =:= {a, 1}}.

arithmetic() ->
    _ = [
        [
            ?SHOW({X + 1, 1 + X, X - 1, 1 - X, X - -32768, X * 3, X + 100000, -X, X - 0}),
            ?SHOW({X div 7, X rem 7, X band 255, -2 band X, X bor 5, X bxor 5, bnot X}),
            ?SHOW({X bsl 3, X bsr 3, X bsl -1})
        ]
     || X <- hide([0, -9, 16#3FFFFFFF, -16#40000000, 1 bsl 64, 2.5, a])
    ],
    ?SHOW(hide([16#40000000, -16#40000001, 16#80000000, -16#80000000, 1 bsl 200, -(1 bsl 63)])),
    ?SHOW(hide(1 bsl 31) =:= hide(1 bsl 30) * 2),
    ?SHOW(1 div hide(0)).

floats() ->
    [
        ?SHOW({X / 2, X * 2.0 + Y, (X + 0.5) * Y - X, -(X / Y), X / Y + X * 1.0 * Y})
     || {X, Y} <- hide([{1, 2}, {1.5, 2}, {3, 0}, {a, 1}, {1 bsl 2000, 1}, {1.0e308, 1.0e308}])
    ],
    ?SHOW(polynomial(hide(1.5), hide(2))).

polynomial(X, N) when is_float(X) -> (X * X + N) * (X - N) / (N + X) - -X.

guards() ->
    [?SHOW(guarded(X)) || X <- samples() ++ hide([[a, b, c], {1, 2, 3}, #{key => 7}, <<"abc">>])].

guarded(X) when length(X) > 2 -> long;
guarded(X) when element(3, X) =:= 3 -> third;
guarded(X) when map_get(key, X) > 1 -> key;
guarded(X) when binary_part(X, 1, 2) =:= <<"bc">> -> part;
guarded(X) when hd(X) + 1 =:= 2 -> head;
guarded(X) when X#{absent := 1} =:= #{} -> updated;
guarded(X) when 10 div X > 5 -> quotient;
guarded(X) when <<X:8>> =:= <<64>> -> byte;
guarded(X) when not (not X) -> true;
guarded(X) when X / 2 > 1; bit_size(X) =:= 3 -> either;
guarded(_) -> other.

records() ->
    Point = hide(#point{x = 1}),
    ?SHOW(Point#point{y = Point, z = hide(3), tag = new}),
    ?SHOW(nest(Point)),
    ?SHOW((hide({point, 1}))#point.x),
    ?SHOW({Point#point.x, Point#point.y, is_record(Point, point)}).

nest(#point{} = Point) -> Point#point{x = Point, z = Point}.

maps() ->
    [A, B] = hide([1, {2}]),
    Map = #{a => A, b => B, 1 => one, 1.0 => float, {k} => A},
    ?SHOW(lists:sort([{is_float(K), K, V} || {K, V} <- maps:to_list(Map)])),
    ?SHOW(lists:sort(maps:to_list((hide(#{a => 0}))#{a := B, B => A, c => A, d => 4}))),
    ?SHOW((hide(Map))#{a := 1, missing := 2}),
    ?SHOW((hide(none))#{a => 1}),
    ?SHOW([fields(X, B) || X <- hide([Map, #{a => 1}, #{{2} => 5}, #{c => 1, d => 2}, []])]).

fields(#{a := A, b := B, {k} := K}, _) -> {A, B, K};
fields(#{c := _, d := _}, _) -> both;
fields(Map, Key) ->
    case Map of
        #{Key := Value} -> Value;
        _ -> none
    end.

funs() ->
    [A, B] = hide([1, 2]),
    Closure = hide(fun(X) -> {X, A, B} end),
    ?SHOW({Closure(0), apply(Closure, hide([3])), (hide(fun add/2))(A, B)}),
    ?SHOW({(hide(fun lists:reverse/1))([A, B]), (hide(fun erlang:'+'/2))(A, B)}),
    ?SHOW((hide(fun erlang:apply/2))(Closure, [4])),
    ?SHOW((hide(none))(A)),
    ?SHOW(count(hide(fun count/2), 100000)).

count(_, 0) -> done;
count(Fun, N) -> Fun(Fun, N - 1).

by_name() ->
    [Lists, Erlang, Sort] = hide([lists, erlang, sort]),
    ?SHOW({Lists:seq(1, 3), lists:Sort([2, 1]), Erlang:element(1, {a}), Erlang:is_atom(a)}),
    ?SHOW([apply(M, F, A) || {M, F, A} <- hide([{lists, last, [[1]]}, {erlang, '<', [1, 2]}])]),
    ?SHOW(?MODULE:(hide(add))(1, 2)),
    ?SHOW(Lists:no_such_function()),
    ?SHOW((hide(1)):add(1, 2)),
    ?SHOW({module_info(module), lists:sort(module_info(exports))}),
    ?SHOW([Key || {Key, _} <- (hide(?MODULE)):module_info()]),
    ?SHOW([<<Version:128>> || {vsn, [Version]} <- module_info(attributes)] =:= [module_info(md5)]),
    ?SHOW(module_info(hide(nothing))).

exceptions() ->
    ?SHOW({ok, _} = hide(error)),
    ?SHOW(case hide(1) of 2 -> two end),
    ?SHOW(begin X = hide(1), if X > 1 -> more end end),
    ?SHOW(try hide(1) of 2 -> two after hide(ok) end),
    ?SHOW(nest(hide(1))),
    ?SHOW({catch throw(hide(ball)), catch exit(hide(out)), catch hide(fine)}),
    ?SHOW(element(1, element(2, catch error(hide(bad))))),
    ?SHOW(try exit(hide(inner)) catch throw:_ -> wrong end),
    ?SHOW(try throw(hide(a)) catch C:R:Trace -> erlang:raise(C, {again, R}, Trace) end),
    ?SHOW(top(fun() -> nest(hide(2)) end)),
    ?SHOW(top(fun() -> fail(hide(2)) end)).

fail(X) -> error(reason, [X]).

top(Fun) ->
    try
        Fun()
    catch
        _:_:Trace ->
            [{Module, Name, Arguments, Place} | _] = Trace,
            {Module, Name, Arguments, proplists:get_value(line, Place)}
    end.

messages() ->
    [self() ! Message || Message <- [first, {second, 2}, third]],
    ?SHOW(receive {second, N} -> N end),
    ?SHOW(receive absent -> found after 0 -> none end),
    ?SHOW(receive absent -> found after hide(1) -> late end),
    ?SHOW(receive after hide(soon) -> late end),
    ?SHOW(ask()),
    ?SHOW([receive Any -> Any after 0 -> empty end || _ <- [1, 2, 3]]).

ask() ->
    Reference = make_ref(),
    self() ! {Reference, answer},
    receive
        {Reference, Answer} -> Answer
    end.
