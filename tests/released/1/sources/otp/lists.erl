%% What these programs need of `lists`, so that their packages hold no code from OTP.
-module(lists).
-export([reverse/1, reverse/2, member/2, keyfind/3, foldl/3, foreach/2, seq/2, sort/1, flatten/1]).

-spec reverse(list()) -> list().
reverse(List) -> reverse(List, []).

-spec reverse(list(), term()) -> term().
reverse(List, Tail) -> mote_lists:reverse(List, Tail).

-spec member(term(), list()) -> boolean().
member(Item, List) -> mote_lists:member(Item, List).

-spec keyfind(term(), pos_integer(), list()) -> tuple() | false.
keyfind(Key, Place, List) -> mote_lists:keyfind(Key, Place, List).

-spec foldl(fun(), term(), list()) -> term().
foldl(_, Total, []) -> Total;
foldl(Fun, Total, [Item | Rest]) -> foldl(Fun, Fun(Item, Total), Rest).

-spec foreach(fun(), list()) -> ok.
foreach(Fun, List) -> _ = [Fun(Item) || Item <- List], ok.

-spec seq(integer(), integer()) -> [integer()].
seq(First, Last) when First > Last -> [];
seq(First, Last) -> [First | seq(First + 1, Last)].

-spec sort(list()) -> list().
sort([]) -> [];
sort([Pivot | Rest]) -> sort([X || X <- Rest, X < Pivot]) ++ [Pivot | sort([X || X <- Rest, X >= Pivot])].

-spec flatten(term()) -> list().
flatten(List) when is_list(List) -> [Leaf || Item <- List, Leaf <- flatten(Item)];
flatten(Leaf) -> [Leaf].
