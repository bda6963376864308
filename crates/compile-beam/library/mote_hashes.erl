%% The portable hashes. They give what OTP does, except for pids, references and local funs.
-module(mote_hashes).
-mote_provides(erlang).

-export([phash2/1, phash2/2, phash/2]).

-define(MASK, 16#ffffffff).
-define(IS_RANGE(Range), (Range - 1) bsr 32 =:= 0).
-define(IS_BYTE(Term), Term bsr 8 =:= 0).

%% Each kind of term is seasoned with its own multiple of this.
-define(GOLDEN_RATIO, 16#9e3779b9).
-define(HASH_OF_NIL, 3468870702).

-type hash() :: 0..?MASK.

-spec phash2(term()) -> hash().
phash2(Term) ->
    hash(Term, 0) band (1 bsl 27 - 1).

-spec phash2(term(), pos_integer()) -> hash().
phash2(Term, Range) when ?IS_RANGE(Range) -> hash(Term, 0) rem Range;
phash2(Term, Range) -> error(badarg, [Term, Range]).

-spec hash(term(), hash()) -> hash().
hash(Atom, 0) when is_atom(Atom) ->
    of_atom(Atom);
hash(Atom, Hash) when is_atom(Atom) ->
    add(of_atom(Atom), 0, 3, Hash);
hash([], 0) ->
    ?HASH_OF_NIL;
hash([], Hash) ->
    add(2, 0, 2, Hash);
hash([_ | _] = List, Hash) ->
    list(List, 0, 0, Hash);
hash(Integer, Hash) when Integer bsr 27 =:= 0 ->
    add(Integer, 0, 1, Hash);
hash(Integer, Hash) when Integer bsr 27 =:= -1 ->
    add(Integer, 0, 1, add(-Integer, 0, 1, Hash));
hash(Integer, Hash) when is_integer(Integer) ->
    Kind =
        if
            Integer < 0 -> 10;
            true -> 11
        end,
    limbs(magnitude(Integer, 8), Kind, Hash);
hash(Float, Hash) when is_float(Float) ->
    <<High:32, Low:32>> = float_bits(Float),
    add(High, Low, 12, Hash);
hash(Tuple, Hash) when is_tuple(Tuple) ->
    lists:foldl(fun hash/2, add(tuple_size(Tuple), 0, 9, Hash), tuple_to_list(Tuple));
hash(Map, Hash) when map_size(Map) =:= 0 ->
    add(0, 0, 16, Hash);
hash(Map, Hash) when is_map(Map) ->
    add(entries(Map, map_size(Map) - 1, 0), 0, 19, add(map_size(Map), 0, 16, Hash));
hash(<<>>, Hash) ->
    (13 * ?GOLDEN_RATIO + Hash) band ?MASK;
hash(Bits, Hash) when is_bitstring(Bits) ->
    {Bytes, Odd, Last} = split(Bits),
    Whole = blocks(Bytes, byte_size(Bytes), ?GOLDEN_RATIO, ?GOLDEN_RATIO, hash(<<>>, Hash)),
    if
        Odd =:= 0 -> Whole;
        true -> add(Odd, Last, 15, Whole)
    end;
hash(Other, Hash) ->
    case mote_vm:parts(Other) of
        {_, Module, Name, Arity, _} when is_atom(Module) ->
            add(of_atom(Name), 0, 14, add(Arity, of_atom(Module), 1, Hash));
        Parts ->
            hash(identity(Parts, Other), Hash)
    end.

%% Whether a reference is an alias is no part of its value.
-spec identity(tuple(), term()) -> tuple().
identity(Parts, Reference) when is_reference(Reference) -> setelement(4, Parts, []);
identity(Parts, _) -> Parts.

%% Bytes are packed four to a word.
-spec list(term(), hash(), 0..4, hash()) -> hash().
list([Byte | Rest], Word, Count, Hash) when Count < 4, ?IS_BYTE(Byte) ->
    list(Rest, Word * 256 + Byte, Count + 1, Hash);
list(Rest, Word, Count, Hash) when Count > 0 ->
    list(Rest, 0, 0, add(Word, 0, 4, Hash));
list([Head | Rest], _, _, Hash) ->
    list(Rest, 0, 0, hash(Head, Hash));
list(Tail, _, _, Hash) ->
    hash(Tail, Hash).

-spec limbs(binary(), 10 | 11, hash()) -> hash().
limbs(<<Low:32/little, High:32/little, Rest/binary>>, Kind, Hash) ->
    limbs(Rest, Kind, add(Low, High, Kind, Hash));
limbs(<<>>, _, Hash) ->
    Hash.

-spec entries(map(), integer(), hash()) -> hash().
entries(_, -1, Sum) ->
    Sum;
entries(Map, Index, Sum) ->
    Entry = hash(mote_vm:map_value_at(Map, Index), hash(mote_vm:map_key_at(Map, Index), 0)),
    entries(Map, Index - 1, Sum bxor Entry).

%% Bob Jenkins's hash of 1996.
-spec blocks(binary(), non_neg_integer(), hash(), hash(), hash()) -> hash().
blocks(<<X:32/little, Y:32/little, Z:32/little, Rest/binary>>, Size, A, B, C) ->
    {NextA, NextB, NextC} = mix(A + X, B + Y, C + Z),
    blocks(Rest, Size, NextA, NextB, NextC);
blocks(Rest, Size, A, B, C) ->
    <<X:32/little, Y:32/little, Z:24/little, _/binary>> = <<Rest/binary, 0:88>>,
    element(3, mix(A + X, B + Y, C + Size + Z * 256)).

-spec add(integer(), integer(), pos_integer(), hash()) -> hash().
add(First, Second, Kind, Hash) ->
    Season = Kind * ?GOLDEN_RATIO,
    element(3, mix(Season + First, Season + Second, Hash)).

-spec mix(integer(), integer(), integer()) -> {hash(), hash(), hash()}.
mix(A, B, C) ->
    mix([-13, 8, -13, -12, 16, -5, -3, 10, -15], A, B, C band ?MASK).

-spec mix([integer()], integer(), integer(), hash()) -> {hash(), hash(), hash()}.
mix([Shift | Shifts], A, B, C) -> mix(Shifts, B, C, ((A - B - C) bxor (C bsl Shift)) band ?MASK);
mix([], A, B, C) -> {A, B, C}.

%% The older hash, which `dict` and the first version of `sets` use. Each step multiplies by a prime
%% a little over 2^28, which is given by its excess.
-spec phash(term(), pos_integer()) -> pos_integer().
phash(Term, Range) when ?IS_RANGE(Range) -> old(Term, 0) rem Range + 1;
phash(Term, Range) -> error(badarg, [Term, Range]).

-define(PRIME_1, 4707).
-define(PRIME_2, 3705).
-define(PRIME_3, 3).
-define(PRIME_4, 685).
-define(PRIME_6, 1561).
-define(PRIME_8, 2055).
-define(PRIME_9, 4171).
-define(PRIME_11, 5121).
-define(PRIME_12, 5125).
-define(PRIME_13, 5137).
-define(MAP_SEASON, 268440611).

-spec old(term(), hash()) -> hash().
old([], Hash) ->
    step(Hash, ?PRIME_3, 1);
old([_ | _] = List, Hash) ->
    old_list(List, Hash);
old(Atom, Hash) when is_atom(Atom) ->
    step(Hash, ?PRIME_1, of_atom(Atom));
old(Integer, Hash) when is_integer(Integer), Integer < 0 ->
    step(steps(magnitude(Integer, 4), ?PRIME_2, Hash), ?PRIME_4, 0);
old(Integer, Hash) when is_integer(Integer) ->
    step(steps(magnitude(Integer, 4), ?PRIME_2, Hash), ?PRIME_3, 0);
old(Float, Hash) when is_float(Float) ->
    <<High:32, Low:32>> = float_bits(Float),
    step(Hash, ?PRIME_6, High bxor Low);
old(Tuple, Hash) when is_tuple(Tuple) ->
    step(lists:foldl(fun old/2, Hash, tuple_to_list(Tuple)), ?PRIME_9, tuple_size(Tuple));
old(Map, Hash) when is_map(Map) ->
    step(Hash, ?PRIME_13, ?MAP_SEASON + hash(Map, 0));
old(Binary, Hash) when is_binary(Binary) ->
    step(steps(Binary, ?PRIME_1, Hash), ?PRIME_4, byte_size(Binary));
old(Bits, Hash) when is_bitstring(Bits) ->
    {Bytes, Odd, Last} = split(Bits),
    Whole = steps(<<Bytes/binary, Last>>, ?PRIME_1, Hash),
    step(step(Whole, ?PRIME_12, Odd), ?PRIME_4, byte_size(Bytes));
old(Other, Hash) ->
    case mote_vm:parts(Other) of
        {_, Module, Name, Arity, _} when is_atom(Module) ->
            old(Name, old(Module, step(Hash, ?PRIME_11, Arity)));
        Parts ->
            old(identity(Parts, Other), Hash)
    end.

-spec old_list(term(), hash()) -> hash().
old_list([Byte | Rest], Hash) when ?IS_BYTE(Byte) -> old_list(Rest, step(Hash, ?PRIME_2, Byte));
old_list([Head | Rest], Hash) -> old_list(Rest, old(Head, Hash));
old_list(Tail, Hash) -> step(old(Tail, Hash), ?PRIME_8, 0).

-spec steps(binary(), pos_integer(), hash()) -> hash().
steps(<<Byte, Rest/binary>>, Prime, Hash) -> steps(Rest, Prime, step(Hash, Prime, Byte));
steps(<<>>, _, Hash) -> Hash.

-spec step(hash(), pos_integer(), non_neg_integer()) -> hash().
step(Hash, Prime, Value) ->
    (Hash * (1 bsl 28 + Prime) + Value) band ?MASK.

%% Peter Weinberger's hash. A character of Latin-1 counts as one byte.
-spec of_atom(atom()) -> hash().
of_atom(Atom) ->
    of_text(mote_vm:atom_text(Atom), 0).

-spec of_text(binary(), hash()) -> hash().
of_text(<<Char/utf8, Rest/binary>>, Hash) when Char < 256 -> of_text(Rest, fold(Hash * 16 + Char));
of_text(<<Byte, Rest/binary>>, Hash) -> of_text(Rest, fold(Hash * 16 + Byte));
of_text(<<>>, Hash) -> Hash.

-spec fold(non_neg_integer()) -> hash().
fold(Hash) ->
    (Hash bxor ((Hash bsr 24) band 16#f0)) band 16#fffffff.

%% An integer's magnitude, lowest byte first, in a whole number of limbs.
-spec magnitude(integer(), 4 | 8) -> binary().
magnitude(Integer, Limb) ->
    Size = (mote_digits:bytes(abs(Integer)) + Limb - 1) band -Limb,
    <<(abs(Integer)):Size/little-unit:8>>.

-spec float_bits(float()) -> binary().
float_bits(Float) when Float == 0 -> <<0:64>>;
float_bits(Float) -> <<Float/float>>.

%% The whole bytes, and the number and the value of the bits after them.
-spec split(bitstring()) -> {binary(), 0..7, byte()}.
split(Bits) ->
    Odd = bit_size(Bits) band 7,
    <<Bytes:(bit_size(Bits) bsr 3)/binary, Last:Odd>> = Bits,
    {Bytes, Odd, Last}.
