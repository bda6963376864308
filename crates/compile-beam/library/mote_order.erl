%% The term order, for terms too large for the engine to compare without a pause.
%%
%% The engine calls these in place of a comparison, so they compare only integers themselves.
-module(mote_order).

-export([compare/3, rank/2, order/3]).

-type order() :: -1 | 0 | 1.

%% The longest bitstrings that the engine is sure to compare, in bytes.
-define(PIECE, 256).

%% Orders any two terms. If they are compared exactly, every integer comes before every float.
-spec order(term(), term(), boolean()) -> order().
order(Left, Right, IsExact) ->
    case mote_vm:try_compare(Left, Right, IsExact) of
        undefined -> compare(Left, Right, IsExact);
        Order -> Order
    end.

%% The same, for two that the engine has given up on, or the tails of such lists.
-spec compare(term(), term(), boolean()) -> order().
compare([Left | Lefts], [Right | Rights], IsExact) when is_integer(Left), Left =:= Right ->
    compare(Lefts, Rights, IsExact);
compare([Left | Lefts], [Right | Rights], IsExact) ->
    case order(Left, Right, IsExact) of
        0 -> compare(Lefts, Rights, IsExact);
        Order -> Order
    end;
compare(Left, Right, IsExact) when tuple_size(Left) =:= tuple_size(Right) ->
    elements(Left, Right, IsExact, 1);
compare(Left, Right, IsExact) when map_size(Left) =:= map_size(Right) ->
    entries(Left, Right, IsExact, 0);
compare(Left, Right, IsExact) when is_function(Left), is_function(Right) ->
    order(mote_vm:parts(Left), mote_vm:parts(Right), IsExact);
compare(Left, Right, IsExact) when bit_size(Left) > ?PIECE * 8; bit_size(Right) > ?PIECE * 8 ->
    compare(pieces(Left), pieces(Right), IsExact);
compare(Left, Right, IsExact) ->
    mote_vm:try_compare(Left, Right, IsExact).

-spec elements(tuple(), tuple(), boolean(), pos_integer()) -> order().
elements(Left, _, _, Index) when Index > tuple_size(Left) ->
    0;
elements(Left, Right, IsExact, Index) ->
    case order(element(Index, Left), element(Index, Right), IsExact) of
        0 -> elements(Left, Right, IsExact, Index + 1);
        Order -> Order
    end.

%% Steps through all the keys, and then all the values.
-spec entries(map(), map(), boolean(), non_neg_integer()) -> order().
entries(Left, _, _, Step) when Step =:= 2 * map_size(Left) ->
    0;
entries(Left, Right, IsExact, Step) ->
    case order(entry(Left, Step), entry(Right, Step), IsExact orelse Step < map_size(Left)) of
        0 -> entries(Left, Right, IsExact, Step + 1);
        Order -> Order
    end.

-spec entry(map(), non_neg_integer()) -> term().
entry(Map, Step) when Step < map_size(Map) -> mote_vm:map_key_at(Map, Step);
entry(Map, Step) -> mote_vm:map_value_at(Map, Step - map_size(Map)).

%% Stands for a bitstring as its first piece and the rest. Any other term comes before those.
-spec pieces(term()) -> term().
pieces(<<Piece:?PIECE/binary, Rest/bits>>) -> [Piece | Rest];
pieces(Short) when is_bitstring(Short) -> [Short];
pieces(_) -> [].

%% A key's index in a map, or `bnot` of the index that it would have.
-spec rank(map(), term()) -> integer().
rank(Map, Key) ->
    search(Key, Map, 0, map_size(Map)).

-spec search(term(), map(), non_neg_integer(), non_neg_integer()) -> integer().
search(_, _, Index, Index) ->
    -1 - Index;
search(Key, Map, Low, High) ->
    Middle = (Low + High) bsr 1,
    case order(Key, mote_vm:map_key_at(Map, Middle), true) of
        0 -> Middle;
        1 -> search(Key, Map, Middle + 1, High);
        _ -> search(Key, Map, Low, Middle)
    end.
