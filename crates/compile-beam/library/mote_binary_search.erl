%% The functions of `binary` that search.
-module(mote_binary_search).
-mote_provides(binary).

-export([compile_pattern/1, match/2, match/3, matches/2, matches/3, split/2, split/3]).

%% One needle, or for each first byte the needles that start with it, longest first.
-type compiled() :: {bm, binary()} | {ac, #{byte() => [binary()]}}.
-type pattern() :: binary() | [binary(), ...] | compiled().
-type part() :: {non_neg_integer(), non_neg_integer()}.

-spec compile_pattern(pattern()) -> compiled().
compile_pattern(<<_, _/binary>> = Needle) -> {bm, Needle};
compile_pattern([<<_, _/binary>> = Needle]) -> {bm, Needle};
compile_pattern([_ | _] = Needles) -> {ac, by_first_byte(Needles, #{})};
compile_pattern(Other) -> error(badarg, [Other]).

-spec by_first_byte(term(), map()) -> map().
by_first_byte([<<First, _/binary>> = Needle | Rest], Table) ->
    case Table of
        #{First := Others} -> by_first_byte(Rest, Table#{First := insert(Needle, Others)});
        #{} -> by_first_byte(Rest, Table#{First => [Needle]})
    end;
by_first_byte([], Table) ->
    Table;
by_first_byte(_, _) ->
    error(badarg).

-spec insert(binary(), [binary()]) -> [binary()].
insert(Needle, [Longer | Rest]) when byte_size(Longer) > byte_size(Needle) ->
    [Longer | insert(Needle, Rest)];
insert(Needle, Needles) ->
    [Needle | Needles].

-spec match(binary(), pattern()) -> part() | nomatch.
match(Subject, Pattern) ->
    match(Subject, Pattern, []).

-spec match(binary(), pattern(), [{scope, part()}]) -> part() | nomatch.
match(Subject, Pattern, Options) ->
    case search(Subject, Pattern, Options, false) of
        [] -> nomatch;
        [Part] -> Part
    end.

-spec matches(binary(), pattern()) -> [part()].
matches(Subject, Pattern) ->
    matches(Subject, Pattern, []).

-spec matches(binary(), pattern(), [{scope, part()}]) -> [part()].
matches(Subject, Pattern, Options) ->
    search(Subject, Pattern, Options, true).

-spec split(binary(), pattern()) -> [binary()].
split(Subject, Pattern) ->
    pieces(search(Subject, Pattern, [], false), Subject, 0).

-spec split(binary(), pattern(), [{scope, part()} | global | trim | trim_all]) -> [binary()].
split(Subject, Pattern, [_ | _] = Given) ->
    Options = proper(Given),
    Scopes = [Option || Option <- Options, not lists:member(Option, [global, trim, trim_all])],
    Pieces = pieces(search(Subject, Pattern, Scopes, lists:member(global, Options)), Subject, 0),
    case {lists:member(trim_all, Options), lists:member(trim, Options)} of
        {true, _} -> [Piece || Piece <- Pieces, Piece =/= <<>>];
        {_, true} -> trim(Pieces);
        _ -> Pieces
    end;
split(Subject, Pattern, []) ->
    split(Subject, Pattern);
split(Subject, Pattern, Options) ->
    error(badarg, [Subject, Pattern, Options]).

%% OTP ignores whatever ends a list of options.
-spec proper(term()) -> list().
proper([Option | Rest]) -> [Option | proper(Rest)];
proper(_) -> [].

-spec pieces([part()], binary(), non_neg_integer()) -> [binary()].
pieces([{Start, Length} | Rest], Subject, From) ->
    [binary_part(Subject, From, Start - From) | pieces(Rest, Subject, Start + Length)];
pieces([], Subject, From) ->
    [binary_part(Subject, From, byte_size(Subject) - From)].

-spec trim([binary()]) -> [binary()].
trim([Piece | Rest]) ->
    case trim(Rest) of
        [] when Piece =:= <<>> -> [];
        Kept -> [Piece | Kept]
    end;
trim([]) ->
    [].

-spec search(term(), term(), term(), boolean()) -> [part()].
search(Subject, Pattern, [], IsGlobal) when is_binary(Subject) ->
    from(Subject, compiled(Pattern), 0, IsGlobal);
search(Subject, Pattern, [{scope, {_, _}} | [_ | _] = Later], IsGlobal) ->
    search(Subject, Pattern, Later, IsGlobal);
search(Subject, Pattern, [{scope, {Start, Length}} | _], IsGlobal) ->
    Scope = binary_part(Subject, Start, Length),
    from(Scope, compiled(Pattern), Start + min(Length, 0), IsGlobal);
search(_, _, _, _) ->
    error(badarg).

-spec compiled(term()) -> compiled().
compiled({bm, <<_, _/binary>>} = Compiled) -> Compiled;
compiled({ac, #{}} = Compiled) -> Compiled;
compiled(Pattern) -> compile_pattern(Pattern).

-spec from(binary(), compiled(), non_neg_integer(), boolean()) -> [part()].
from(Scope, {bm, <<First, Tail/binary>>}, Offset, IsGlobal) ->
    find(Scope, First, Tail, Offset, IsGlobal);
from(Scope, {ac, Table}, Offset, IsGlobal) ->
    find_any(Scope, Table, Offset, IsGlobal).

-spec find(binary(), byte(), binary(), non_neg_integer(), boolean()) -> [part()].
find(<<First, Rest/binary>>, First, Tail, Offset, IsGlobal) ->
    Size = byte_size(Tail),
    case Rest of
        <<Tail:Size/binary, After/binary>> when IsGlobal ->
            [{Offset, Size + 1} | find(After, First, Tail, Offset + Size + 1, IsGlobal)];
        <<Tail:Size/binary, _/binary>> ->
            [{Offset, Size + 1}];
        _ ->
            find(Rest, First, Tail, Offset + 1, IsGlobal)
    end;
find(<<_, Rest/binary>>, First, Tail, Offset, IsGlobal) ->
    find(Rest, First, Tail, Offset + 1, IsGlobal);
find(<<>>, _, _, _, _) ->
    [].

-spec find_any(binary(), map(), non_neg_integer(), boolean()) -> [part()].
find_any(<<Byte, Rest/binary>>, Table, Offset, IsGlobal) when not is_map_key(Byte, Table) ->
    find_any(Rest, Table, Offset + 1, IsGlobal);
find_any(<<Byte, Rest/binary>> = Scope, Table, Offset, IsGlobal) ->
    case longest(map_get(Byte, Table), Scope) of
        none -> find_any(Rest, Table, Offset + 1, IsGlobal);
        {Size, _} when not IsGlobal -> [{Offset, Size}];
        {Size, After} -> [{Offset, Size} | find_any(After, Table, Offset + Size, IsGlobal)]
    end;
find_any(<<>>, _, _, _) ->
    [].

-spec longest([binary()], binary()) -> {pos_integer(), binary()} | none.
longest([Needle | Shorter], Scope) ->
    Size = byte_size(Needle),
    case Scope of
        <<Needle:Size/binary, After/binary>> -> {Size, After};
        _ -> longest(Shorter, Scope)
    end;
longest([], _) ->
    none.
