%% MD5, as RFC 1321 gives it.
-module(mote_md5).
-mote_provides(erlang).

-export([md5/1, md5_init/0, md5_update/2, md5_final/1]).

-define(MASK, 16#ffffffff).
-define(ROTATIONS, {7, 12, 17, 22, 5, 9, 14, 20, 4, 11, 16, 23, 6, 10, 15, 21}).
-define(SINES, <<
    16#d76aa478:32, 16#e8c7b756:32, 16#242070db:32, 16#c1bdceee:32,
    16#f57c0faf:32, 16#4787c62a:32, 16#a8304613:32, 16#fd469501:32,
    16#698098d8:32, 16#8b44f7af:32, 16#ffff5bb1:32, 16#895cd7be:32,
    16#6b901122:32, 16#fd987193:32, 16#a679438e:32, 16#49b40821:32,
    16#f61e2562:32, 16#c040b340:32, 16#265e5a51:32, 16#e9b6c7aa:32,
    16#d62f105d:32, 16#02441453:32, 16#d8a1e681:32, 16#e7d3fbc8:32,
    16#21e1cde6:32, 16#c33707d6:32, 16#f4d50d87:32, 16#455a14ed:32,
    16#a9e3e905:32, 16#fcefa3f8:32, 16#676f02d9:32, 16#8d2a4c8a:32,
    16#fffa3942:32, 16#8771f681:32, 16#6d9d6122:32, 16#fde5380c:32,
    16#a4beea44:32, 16#4bdecfa9:32, 16#f6bb4b60:32, 16#bebfbc70:32,
    16#289b7ec6:32, 16#eaa127fa:32, 16#d4ef3085:32, 16#04881d05:32,
    16#d9d4d039:32, 16#e6db99e5:32, 16#1fa27cf8:32, 16#c4ac5665:32,
    16#f4292244:32, 16#432aff97:32, 16#ab9423a7:32, 16#fc93a039:32,
    16#655b59c3:32, 16#8f0ccc92:32, 16#ffeff47d:32, 16#85845dd1:32,
    16#6fa87e4f:32, 16#fe2ce6e0:32, 16#a3014314:32, 16#4e0811a1:32,
    16#f7537e82:32, 16#bd3af235:32, 16#2ad7d2bb:32, 16#eb86d391:32
>>).

%% The four words of the state, the count of bytes, and those that do not yet fill a block.
-type context() :: binary().

-spec md5(iodata()) -> binary().
md5(Data) ->
    md5_final(md5_update(md5_init(), Data)).

-spec md5_init() -> context().
md5_init() ->
    <<16#0123456789abcdeffedcba9876543210:128, 0:64>>.

-spec md5_update(context(), iodata()) -> context().
md5_update(<<State:16/binary, Count:64, Waiting/binary>>, Data) when
    byte_size(Waiting) =:= Count rem 64
->
    blocks(iolist_to_binary([Waiting, Data]), State, Count + iolist_size(Data));
md5_update(Context, Data) ->
    error(badarg, [Context, Data]).

-spec md5_final(context()) -> binary().
md5_final(<<_:16/binary, Count:64, _/binary>> = Context) ->
    Padding = <<128, 0:((55 - Count) band 63)/unit:8, (8 * Count):64/little>>,
    binary_part(md5_update(Context, Padding), 0, 16);
md5_final(Other) ->
    error(badarg, [Other]).

-spec blocks(binary(), binary(), non_neg_integer()) -> context().
blocks(<<Block:64/binary, Rest/binary>>, State, Count) ->
    <<A:32/little, B:32/little, C:32/little, D:32/little>> = State,
    {E, F, G, H} = steps(?SINES, 0, Block, A, B, C, D),
    blocks(Rest, <<<<Sum:32/little>> || Sum <- [A + E, B + F, C + G, D + H]>>, Count);
blocks(Waiting, State, Count) ->
    <<State/binary, Count:64, Waiting/binary>>.

-spec steps(binary(), 0..64, binary(), integer(), integer(), integer(), integer()) -> tuple().
steps(<<Sine:32, Sines/binary>>, Step, Block, A, B, C, D) ->
    {Mixed, Index} =
        case Step bsr 4 of
            0 -> {D bxor (B band (C bxor D)), Step};
            1 -> {C bxor (D band (B bxor C)), 5 * Step + 1};
            2 -> {B bxor C bxor D, 3 * Step + 5};
            3 -> {C bxor (B bor bnot D), 7 * Step}
        end,
    <<_:(Index band 15)/unit:32, Word:32/little, _/binary>> = Block,
    Sum = (A + Mixed + Sine + Word) band ?MASK,
    Count = element(4 * (Step bsr 4) + Step band 3 + 1, ?ROTATIONS),
    Rotated = (Sum bsl Count) bor (Sum bsr (32 - Count)),
    steps(Sines, Step + 1, Block, D, (B + Rotated) band ?MASK, B, C);
steps(<<>>, _, _, A, B, C, D) ->
    {A, B, C, D}.
