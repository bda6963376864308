%% CRC-32 and Adler-32. Each is kept in two halves, which are small integers.
-module(mote_checksums).
-mote_provides(erlang).

-export([crc32/1, crc32/2, crc32_combine/3, adler32/1, adler32/2, adler32_combine/3]).

-define(IS_SUM(Term), Term bsr 32 =:= 0).
-define(POLYNOMIAL, 16#edb88320).
-define(MODULUS, 65521).

-type sum() :: 0..16#ffffffff.

-spec crc32(iodata()) -> sum().
crc32(Data) ->
    crc32(0, Data).

-spec crc32(sum(), iodata()) -> sum().
crc32(Sum, Data) when ?IS_SUM(Sum) ->
    crc(iolist_to_binary(Data), (Sum bsr 16) bxor 16#ffff, (bnot Sum) band 16#ffff);
crc32(Sum, Data) ->
    error(badarg, [Sum, Data]).

%% A byte's remainder is the sum of its nibbles', so two tables of 16 entries do for one of 256.
-spec crc(binary(), char(), char()) -> sum().
crc(<<Byte, Rest/binary>>, High, Low) ->
    Index = Low bxor Byte,
    {High1, Low1} = element(Index band 15 + 1, low_nibbles()),
    {High2, Low2} = element((Index bsr 4) band 15 + 1, high_nibbles()),
    Shifted = ((High band 255) bsl 8) bor (Low bsr 8),
    crc(Rest, (High bsr 8) bxor High1 bxor High2, Shifted bxor Low1 bxor Low2);
crc(<<>>, High, Low) ->
    ((High bsl 16) bor Low) bxor 16#ffffffff.

-compile({inline, [low_nibbles/0, high_nibbles/0]}).

-spec low_nibbles() -> tuple().
low_nibbles() ->
    {
        {16#0000, 16#0000}, {16#7707, 16#3096}, {16#ee0e, 16#612c}, {16#9909, 16#51ba},
        {16#076d, 16#c419}, {16#706a, 16#f48f}, {16#e963, 16#a535}, {16#9e64, 16#95a3},
        {16#0edb, 16#8832}, {16#79dc, 16#b8a4}, {16#e0d5, 16#e91e}, {16#97d2, 16#d988},
        {16#09b6, 16#4c2b}, {16#7eb1, 16#7cbd}, {16#e7b8, 16#2d07}, {16#90bf, 16#1d91}
    }.

-spec high_nibbles() -> tuple().
high_nibbles() ->
    {
        {16#0000, 16#0000}, {16#1db7, 16#1064}, {16#3b6e, 16#20c8}, {16#26d9, 16#30ac},
        {16#76dc, 16#4190}, {16#6b6b, 16#51f4}, {16#4db2, 16#6158}, {16#5005, 16#713c},
        {16#edb8, 16#8320}, {16#f00f, 16#9344}, {16#d6d6, 16#a3e8}, {16#cb61, 16#b38c},
        {16#9b64, 16#c2b0}, {16#86d3, 16#d2d4}, {16#a00a, 16#e278}, {16#bdbd, 16#f21c}
    }.

-spec crc32_combine(sum(), sum(), sum()) -> sum().
crc32_combine(First, Second, Size) when ?IS_SUM(First), ?IS_SUM(Second), ?IS_SUM(Size) ->
    %% A zero byte multiplies by x^8, whose bit is the ninth from the top.
    append_zeros(First, 1 bsl 23, Size) bxor Second;
crc32_combine(First, Second, Size) ->
    error(badarg, [First, Second, Size]).

-spec append_zeros(sum(), sum(), non_neg_integer()) -> sum().
append_zeros(Sum, _, 0) ->
    Sum;
append_zeros(Sum, Factor, Count) when Count band 1 =:= 1 ->
    append_zeros(multiply(Sum, Factor), Factor, Count - 1);
append_zeros(Sum, Factor, Count) ->
    append_zeros(Sum, multiply(Factor, Factor), Count bsr 1).

%% The product of two polynomials, whose top bit is the constant term.
-spec multiply(sum(), sum()) -> sum().
multiply(0, _) ->
    0;
multiply(Left, Right) ->
    Next = (Right bsr 1) bxor ((Right band 1) * ?POLYNOMIAL),
    ((Left bsr 31) * Right) bxor multiply((Left bsl 1) band 16#ffffffff, Next).

-spec adler32(iodata()) -> sum().
adler32(Data) ->
    adler32(1, Data).

-spec adler32(sum(), iodata()) -> sum().
adler32(Sum, Data) when ?IS_SUM(Sum) -> adler(iolist_to_binary(Data), Sum bsr 16, Sum band 16#ffff);
adler32(Sum, Data) -> error(badarg, [Sum, Data]).

-spec adler(binary(), char(), char()) -> sum().
adler(<<Byte, Rest/binary>>, High, Low) ->
    adler(Rest, (High + Low + Byte) rem ?MODULUS, (Low + Byte) rem ?MODULUS);
adler(<<>>, High, Low) ->
    (High bsl 16) bor Low.

-spec adler32_combine(sum(), sum(), sum()) -> sum().
adler32_combine(First, Second, Size) when ?IS_SUM(First), ?IS_SUM(Second), ?IS_SUM(Size) ->
    Carried = First band 16#ffff + ?MODULUS - 1,
    High = (First bsr 16) + (Second bsr 16) + Size * Carried,
    ((High rem ?MODULUS) bsl 16) bor ((Carried + Second band 16#ffff) rem ?MODULUS);
adler32_combine(First, Second, Size) ->
    error(badarg, [First, Second, Size]).
