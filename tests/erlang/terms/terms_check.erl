%% What the tests of terms share: showing outcomes, and terms drawn from a seed.
-module(terms_check).
-export([show/2, each/3, sum/2, outcome/1, id/1, seed/1, below/1, pick/1]).
-export([integer/0, float/0, bytes/1, term/1]).

id(Term) -> Term.

outcome(Fun) ->
    try
        Fun()
    catch
        Class:Reason -> {Class, Reason}
    end.

show(Label, Term) -> io:format("~s: ~w~n", [Label, plain(Term)]).

%% Shows what a fun gives for each argument, or for each tuple of them.
each(Label, Fun, Cases) when is_function(Fun, 1) ->
    [show(Label, {Case, outcome(fun() -> Fun(Case) end)}) || Case <- Cases];
each(Label, Fun, Cases) ->
    [show(Label, {Case, outcome(fun() -> apply(Fun, tuple_to_list(Case)) end)}) || Case <- Cases].

%% Shows a checksum of what is too long to read.
sum(Label, Term) -> show(Label, digest(Term, 0)).

digest([Head | Tail], Sum) -> digest(Tail, digest(Head, mix(1, Sum)));
digest([], Sum) -> mix(2, Sum);
digest(Term, Sum) when is_tuple(Term) -> digest(tuple_to_list(Term), mix(3, Sum));
digest(Term, Sum) when is_integer(Term) -> mix(Term rem 1000003, Sum);
digest(Term, Sum) when is_float(Term) -> digest(<<Term/float>>, mix(4, Sum));
digest(Term, Sum) when is_atom(Term) -> digest(atom_to_list(Term), mix(5, Sum));
digest(Term, Sum) when is_map(Term) -> digest(plain(Term), mix(6, Sum));
digest(<<Byte, Rest/bits>>, Sum) -> digest(Rest, mix(Byte, Sum));
digest(Bits, Sum) -> mix(bit_size(Bits) + 7, Sum).

mix(Value, Sum) -> (Sum * 127 + Value) rem 8388593.

%% A map's order is not defined.
plain([Head | Tail]) -> [plain(Head) | plain(Tail)];
plain(Term) when is_tuple(Term) -> list_to_tuple(plain(tuple_to_list(Term)));
plain(Term) when is_map(Term) -> {map, lists:sort(plain(maps:to_list(Term)))};
plain(Term) -> Term.

seed(Seed) -> put(seed, Seed).

below(Limit) ->
    Seed = get(seed) * 48271 rem 2147483647,
    put(seed, Seed),
    Seed rem Limit.

pick(List) -> lists:nth(below(length(List)) + 1, List).

bytes(Count) -> <<<<(below(256))>> || _ <- lists:seq(1, Count)>>.

integer() ->
    Bits = pick([3, 8, 9, 27, 28, 29, 30, 31, 32, 33, 59, 60, 63, 64, 65, 200, 700]),
    <<Integer:Bits/signed, _/bits>> = bytes(Bits div 8 + 1),
    Integer.

float() ->
    case below(3) of
        0 ->
            Sign = below(2),
            Exponent = below(2047),
            <<Float/float>> = <<Sign:1, Exponent:11, (bytes(7)):52/bits>>,
            Float;
        1 ->
            Digits = below(100000),
            Digits / pick([1, 8, 10, 1000, 100000000]);
        2 ->
            Digits = below(1000),
            Digits * pick([1.0, 100.0, 1.0e5, 1.0e13, 1.0e20])
    end.

term(Depth) ->
    case below(7 + 4 * min(Depth, 1)) of
        0 -> integer();
        1 -> float();
        2 -> pick([a, ok, '', 'two words', 'é', '漢字', a_rather_longer_name_than_most]);
        3 -> bytes(below(30));
        4 -> bits(pick([1, 7, 9, 33]));
        5 -> binary_to_list(bytes(below(11)));
        6 -> below(300);
        7 -> terms(Depth);
        8 -> list_to_tuple(terms(Depth));
        9 -> maps:from_list(lists:enumerate(terms(Depth)));
        10 -> terms(Depth) ++ tail
    end.

bits(Count) -> <<(bytes(5)):Count/bits>>.

terms(Depth) -> [term(Depth - 1) || _ <- lists:seq(1, below(5))].
