%% Match specifications, as `ets` has them.
-module(mote_match_spec).

-export([check/1, run/2, keys/2, range/2]).

-type bindings() :: #{non_neg_integer() | object => term()}.

%% Fails unless the specification is well formed.
-spec check(term()) -> ok.
check([{Head, Guards, [_ | _] = Body} | Rest]) ->
    Bindings = variables(Head, #{object => []}),
    _ = [check(Expression, Bindings) || Expression <- Guards ++ Body],
    check(Rest);
check([]) ->
    ok.

-spec variables(term(), bindings()) -> bindings().
variables([Head | Tail], Found) ->
    variables(Tail, variables(Head, Found));
variables(Tuple, Found) when is_tuple(Tuple) ->
    variables(tuple_to_list(Tuple), Found);
variables(Map, Found) when is_map(Map) ->
    variables(maps:values(Map), Found);
variables(Leaf, Found) ->
    case variable(Leaf) of
        none -> Found;
        Number -> Found#{Number => []}
    end.

-spec variable(term()) -> non_neg_integer() | none.
variable(Term) ->
    case is_atom(Term) andalso mote_vm:atom_text(Term) of
        <<"$0">> -> 0;
        <<"$", First, _/binary>> = Text when First > $0 -> number(Text);
        _ -> none
    end.

-spec number(binary()) -> non_neg_integer() | none.
number(Text) ->
    case mote_digits:integer(tl(binary_to_list(Text)), 10) of
        {Number, []} -> Number;
        _ -> none
    end.

-spec check(term(), bindings()) -> term().
check({const, _}, _) ->
    ok;
check({Tuple}, Bindings) when is_tuple(Tuple) ->
    check(tuple_to_list(Tuple), Bindings);
check(Call, Bindings) when is_tuple(Call) ->
    [Name | Arguments] = tuple_to_list(Call),
    %% A function that exists fails in some other way, if at all.
    try
        call(Name, [false || _ <- Arguments])
    catch
        error:Reason when Reason =/= undef -> ok
    end,
    check(Arguments, Bindings);
check([Head | Tail], Bindings) ->
    check(Head, Bindings),
    check(Tail, Bindings);
check(Map, Bindings) when is_map(Map) ->
    check(maps:keys(Map) ++ maps:values(Map), Bindings);
check(Leaf, Bindings) ->
    value(Leaf, Bindings).

%% The only keys that can match, or `any`.
-spec keys(ets:match_spec(), pos_integer()) -> list() | any.
keys(Clauses, Position) ->
    Keys = [element(Position, Head) || {Head, _, _} <- Clauses, tuple_size(Head) >= Position],
    case length(Keys) =:= length(Clauses) andalso is_fixed(Keys) of
        true -> maps:keys(maps:from_keys(Keys, []));
        false -> any
    end.

%% A range that holds every key that can match.
-spec range(ets:match_spec(), pos_integer()) -> mote_tree:range().
range([{Head, _, _}], Position) when tuple_size(element(Position, Head)) > 0 ->
    Key = element(Position, Head),
    {tuple_size(Key), lists:takewhile(fun is_fixed/1, tuple_to_list(Key))};
range(_, _) ->
    all.

-spec is_fixed(term()) -> boolean().
is_fixed([Head | Tail]) -> is_fixed(Head) andalso is_fixed(Tail);
is_fixed(Tuple) when is_tuple(Tuple) -> is_fixed(tuple_to_list(Tuple));
is_fixed(Leaf) -> Leaf =/= '_' andalso not is_map(Leaf) andalso variable(Leaf) =:= none.

%% What the first clause that matches gives, in a list, which is empty if none does.
-spec run(ets:match_spec(), term()) -> list().
run([{Head, Guards, Body} | Rest], Object) ->
    Bindings = match(Head, Object, #{object => Object}),
    case Bindings =/= false andalso holds(Guards, Bindings) of
        true -> [result(lists:last(Body), Bindings)];
        false -> run(Rest, Object)
    end;
run([], _) ->
    [].

-spec match(term(), term(), bindings() | false) -> bindings() | false.
match(Pattern, _, Bindings) when Pattern =:= '_'; Bindings =:= false ->
    Bindings;
match([Pattern | Patterns], [Term | Terms], Bindings) ->
    match(Patterns, Terms, match(Pattern, Term, Bindings));
match(Pattern, Term, Bindings) when tuple_size(Pattern) =:= tuple_size(Term) ->
    match(tuple_to_list(Pattern), tuple_to_list(Term), Bindings);
match(Pattern, Term, Bindings) when is_map(Pattern), is_map(Term) ->
    Values = [map_get(Key, Term) || Key <- maps:keys(Pattern), is_map_key(Key, Term)],
    match(maps:values(Pattern), Values, Bindings);
match(Pattern, Term, Bindings) ->
    case variable(Pattern) of
        none -> Pattern =:= Term andalso Bindings;
        Number when not is_map_key(Number, Bindings) -> Bindings#{Number => Term};
        Number -> map_get(Number, Bindings) =:= Term andalso Bindings
    end.

-spec holds(list(), bindings()) -> boolean().
holds(Guards, Bindings) ->
    try
        lists:all(fun(Guard) -> value(Guard, Bindings) =:= true end, Guards)
    catch
        error:_ -> false
    end.

%% In a body, each call that fails stands for `'EXIT'`.
-spec result(term(), bindings()) -> term().
result(Expression, Bindings) ->
    try
        value(Expression, Bindings, fun result/2)
    catch
        error:_ -> 'EXIT'
    end.

-spec value(term(), bindings()) -> term().
value(Expression, Bindings) ->
    value(Expression, Bindings, fun value/2).

-spec value(term(), bindings(), fun((term(), bindings()) -> term())) -> term().
value({const, Term}, _, _) ->
    Term;
value({Tuple}, Bindings, Inner) when is_tuple(Tuple) ->
    list_to_tuple(Inner(tuple_to_list(Tuple), Bindings));
value(Call, Bindings, Inner) when is_tuple(Call) ->
    case tuple_to_list(Call) of
        ['andalso' | Arguments] -> until(false, Arguments, Bindings);
        ['orelse' | Arguments] -> until(true, Arguments, Bindings);
        [Name | Arguments] -> call(Name, Inner(Arguments, Bindings))
    end;
value([Head | Tail], Bindings, Inner) ->
    [Inner(Head, Bindings) | Inner(Tail, Bindings)];
value(Map, Bindings, Inner) when is_map(Map) ->
    maps:from_list([Inner({Pair}, Bindings) || Pair <- maps:to_list(Map)]);
value('$_', Bindings, _) ->
    map_get(object, Bindings);
value('$$', Bindings, _) ->
    maps:values(maps:remove(object, Bindings));
value(Leaf, Bindings, _) ->
    case variable(Leaf) of
        none -> Leaf;
        Number -> map_get(Number, Bindings)
    end.

-spec until(boolean(), list(), bindings()) -> boolean().
until(Deciding, [Expression | Rest], Bindings) ->
    case value(Expression, Bindings) of
        Deciding -> Deciding;
        Other when is_boolean(Other) -> until(Deciding, Rest, Bindings)
    end;
until(Deciding, [], _) ->
    not Deciding.

-spec call(term(), list()) -> term().
call(Name, [Only]) when Name =:= 'and'; Name =:= 'or' -> Only and true;
call(Name, [First, Second | Rest]) when Name =:= 'and' -> call(Name, [First and Second | Rest]);
call(Name, [First, Second | Rest]) when Name =:= 'or' -> call(Name, [First or Second | Rest]);
call(Name, [First | _]) when Name =:= 'andalso'; Name =:= 'orelse' -> First;
call(self, []) -> mote_shared:caller();
call(node, []) -> nonode@nohost;
call(Name, [Term]) -> unary(Name, Term);
call(Name, [Left, Right]) -> binary(Name, Left, Right);
call(is_record, [Term, Tag, Size]) -> erlang:is_record(Term, Tag, Size);
call(binary_part, [Binary, Start, Length]) -> binary_part(Binary, Start, Length);
call(_, _) -> error(undef).

-spec unary(term(), term()) -> term().
unary(is_atom, Term) -> is_atom(Term);
unary(is_binary, Term) -> is_binary(Term);
unary(is_bitstring, Term) -> is_bitstring(Term);
unary(is_boolean, Term) -> is_boolean(Term);
unary(is_float, Term) -> is_float(Term);
unary(is_function, Term) -> is_function(Term);
unary(is_integer, Term) -> is_integer(Term);
unary(is_list, Term) -> is_list(Term);
unary(is_map, Term) -> is_map(Term);
unary(is_number, Term) -> is_number(Term);
unary(is_pid, Term) -> is_pid(Term);
unary(is_port, Term) -> is_port(Term);
unary(is_reference, Term) -> is_reference(Term);
unary(is_tuple, Term) -> is_tuple(Term);
unary(abs, Term) -> abs(Term);
unary(bit_size, Term) -> bit_size(Term);
unary(byte_size, Term) -> byte_size(Term);
unary(ceil, Term) -> ceil(Term);
unary(float, Term) -> float(Term);
unary(floor, Term) -> floor(Term);
unary(hd, Term) -> hd(Term);
unary(length, Term) -> length(Term);
unary(map_size, Term) -> map_size(Term);
unary(node, Term) -> node(Term);
unary(round, Term) -> round(Term);
unary(size, Term) -> size(Term);
unary(tl, Term) -> tl(Term);
unary(trunc, Term) -> trunc(Term);
unary(tuple_size, Term) -> tuple_size(Term);
unary('not', Term) -> not Term;
unary('bnot', Term) -> bnot Term;
unary('+', Term) -> +Term;
unary('-', Term) -> -Term;
unary(_, _) -> error(undef).

-spec binary(term(), term(), term()) -> term().
binary('+', Left, Right) -> Left + Right;
binary('-', Left, Right) -> Left - Right;
binary('*', Left, Right) -> Left * Right;
binary('/', Left, Right) -> Left / Right;
binary('div', Left, Right) -> Left div Right;
binary('rem', Left, Right) -> Left rem Right;
binary('band', Left, Right) -> Left band Right;
binary('bor', Left, Right) -> Left bor Right;
binary('bxor', Left, Right) -> Left bxor Right;
binary('bsl', Left, Right) -> Left bsl Right;
binary('bsr', Left, Right) -> Left bsr Right;
binary('xor', Left, Right) -> Left xor Right;
binary('<', Left, Right) -> Left < Right;
binary('=<', Left, Right) -> Left =< Right;
binary('>', Left, Right) -> Left > Right;
binary('>=', Left, Right) -> Left >= Right;
binary('==', Left, Right) -> Left == Right;
binary('/=', Left, Right) -> Left /= Right;
binary('=:=', Left, Right) -> Left =:= Right;
binary('=/=', Left, Right) -> Left =/= Right;
binary(element, Left, Right) -> element(Left, Right);
binary(map_get, Left, Right) -> map_get(Left, Right);
binary(is_map_key, Left, Right) -> is_map_key(Left, Right);
binary(is_function, Left, Right) -> is_function(Left, Right);
binary(binary_part, Left, Right) -> binary_part(Left, Right);
binary(min, Left, Right) -> min(Left, Right);
binary(max, Left, Right) -> max(Left, Right);
binary(_, _, _) -> error(undef).
