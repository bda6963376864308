%% The operators on lists, and the test of an integer's range.
-module(mote_operators).
-mote_provides(erlang).

-export(['++'/2, append/2, '--'/2, subtract/2, is_integer/3]).

-spec '++'(list(), term()) -> term().
'++'([A, B | Rest], Back) -> [A, B | '++'(Rest, Back)];
'++'([Last], Back) -> [Last | Back];
'++'([], Back) -> Back;
'++'(Other, Back) -> error(badarg, [Other, Back]).

-spec append(list(), term()) -> term().
append(Front, Back) ->
    '++'(Front, Back).

-spec '--'(list(), list()) -> list().
'--'(List, Unwanted) when length(List) >= 0, length(Unwanted) >= 0 ->
    without(List, count(Unwanted, #{}));
'--'(List, Unwanted) ->
    error(badarg, [List, Unwanted]).

-spec subtract(list(), list()) -> list().
subtract(List, Unwanted) ->
    '--'(List, Unwanted).

-spec count(list(), #{term() => pos_integer()}) -> #{term() => pos_integer()}.
count([Term | Rest], Counts) ->
    case Counts of
        #{Term := Count} -> count(Rest, Counts#{Term => Count + 1});
        #{} -> count(Rest, Counts#{Term => 1})
    end;
count([], Counts) ->
    Counts.

-spec without(list(), #{term() => non_neg_integer()}) -> list().
without([Term | Rest], Counts) ->
    case Counts of
        #{Term := Count} when Count > 0 -> without(Rest, Counts#{Term => Count - 1});
        #{} -> [Term | without(Rest, Counts)]
    end;
without([], _) ->
    [].

-spec is_integer(term(), integer(), integer()) -> boolean().
is_integer(Term, Least, Most) when is_integer(Least), is_integer(Most) ->
    is_integer(Term) andalso Least =< Term andalso Term =< Most;
is_integer(Term, Least, Most) ->
    error(badarg, [Term, Least, Most]).
