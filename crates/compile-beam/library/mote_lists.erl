%% The built-in functions of `lists`.
-module(mote_lists).
-mote_provides(lists).

-export([reverse/2, member/2, keyfind/3, keymember/3, keysearch/3]).

-spec reverse(list(), term()) -> term().
reverse([Head | Rest], Tail) -> reverse(Rest, [Head | Tail]);
reverse([], Tail) -> Tail;
reverse(Other, Tail) -> error(badarg, [Other, Tail]).

-spec member(term(), list()) -> boolean().
member(Term, [Term | _]) -> true;
member(Term, [_ | Rest]) -> member(Term, Rest);
member(_, []) -> false;
member(Term, Other) -> error(badarg, [Term, Other]).

-spec keyfind(term(), pos_integer(), list()) -> tuple() | false.
keyfind(Key, Index, [Tuple | _]) when element(Index, Tuple) == Key -> Tuple;
keyfind(Key, Index, [_ | Rest]) -> keyfind(Key, Index, Rest);
keyfind(_, Index, []) when is_integer(Index), Index > 0 -> false;
keyfind(Key, Index, Other) -> error(badarg, [Key, Index, Other]).

-spec keymember(term(), pos_integer(), list()) -> boolean().
keymember(Key, Index, List) ->
    keyfind(Key, Index, List) =/= false.

-spec keysearch(term(), pos_integer(), list()) -> {value, tuple()} | false.
keysearch(Key, Index, List) ->
    case keyfind(Key, Index, List) of
        false -> false;
        Tuple -> {value, Tuple}
    end.
