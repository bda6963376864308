%% Stands in for `unicode_util` where only OTP's formatters and behaviours use it, as when `~10ts`
%% measures text. It joins a character with the common combining marks, and knows no other clusters.
-module(mote_unicode_util).
-mote_abridges(unicode_util).

-export([cp/1, gc/1, whitespace/0, pattern_whitespace/0, is_whitespace/1]).

-type split() :: maybe_improper_list() | {error, unicode:chardata()}.

-spec cp(unicode:chardata()) -> split().
cp([Char | _] = Text) when is_integer(Char), Char >= 0, Char =< 16#10FFFF ->
    Text;
cp([Only]) ->
    cp(Only);
cp([First | Rest]) ->
    case cp(First) of
        [] -> cp(Rest);
        [Char] -> [Char | Rest];
        [Char | More] -> [Char, More | Rest];
        {error, Bad} -> {error, [Bad | Rest]}
    end;
cp(<<Char/utf8, Rest/binary>>) ->
    [Char | Rest];
cp(Empty) when Empty =:= []; Empty =:= <<>> ->
    [];
cp(Bad) when is_binary(Bad) ->
    {error, Bad}.

-spec gc(unicode:chardata()) -> split().
gc(Text) ->
    case cp(Text) of
        [$\r | Rest] ->
            case cp(Rest) of
                [$\n | After] -> ["\r\n" | After];
                _ -> [$\r | Rest]
            end;
        [Char | Rest] when Char >= $\s ->
            case marks(Rest) of
                {[], _} -> [Char | Rest];
                {Marks, After} -> [[Char | Marks] | After]
            end;
        Other ->
            Other
    end.

-spec marks(unicode:chardata()) -> {[char()], unicode:chardata()}.
marks(Text) ->
    case cp(Text) of
        [Mark | Rest] when
            Mark >= 16#300, Mark =< 16#36F;
            Mark >= 16#1AB0, Mark =< 16#1ACE;
            Mark >= 16#1DC0, Mark =< 16#1DFF;
            Mark >= 16#20D0, Mark =< 16#20F0;
            Mark >= 16#FE00, Mark =< 16#FE0F
        ->
            {Marks, After} = marks(Rest),
            {[Mark | Marks], After};
        _ ->
            {[], Text}
    end.

-spec whitespace() -> [string:grapheme_cluster()].
whitespace() ->
    ["\r\n", $\t, $\n, $\v, $\f, $\r, $\s, 16#85, 16#200E, 16#200F, 16#2028, 16#2029].

-spec pattern_whitespace() -> [string:grapheme_cluster()].
pattern_whitespace() ->
    whitespace().

-spec is_whitespace(string:grapheme_cluster()) -> boolean().
is_whitespace(Cluster) ->
    lists:member(Cluster, whitespace()).
