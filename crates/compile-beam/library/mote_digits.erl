%% Reads the number at the start of a string, and does the exact arithmetic that texts need.
-module(mote_digits).

-export([integer/2, float/1, power/2, divide/2, bytes/1]).

-compile({no_auto_import, [float/1]}).

%% Digits gather in a small integer until their scale passes this, and then join the large one.
-define(MOST_SCALE, 16#1000000).

%% No digit after so many can move a float, except by not being zero.
-define(FLOAT_DIGITS, 800).

-spec power(integer(), non_neg_integer()) -> integer().
power(_, 0) ->
    1;
power(Base, Exponent) ->
    Root = power(Base, Exponent bsr 1),
    case Exponent band 1 of
        0 -> Root * Root;
        _ -> Root * Root * Base
    end.

%% An integer with an optional sign, and what follows it.
-spec integer(term(), term()) -> {integer(), term()} | error.
integer([$- | Text], Base) ->
    case natural(Text, Base) of
        {Magnitude, Rest} -> {-Magnitude, Rest};
        error -> error
    end;
integer([$+ | Text], Base) ->
    natural(Text, Base);
integer(Text, Base) ->
    natural(Text, Base).

-spec natural(term(), term()) -> {non_neg_integer(), term()} | error.
natural(Text, Base) when is_integer(Base), Base >= 2, Base =< 36 ->
    case digit(Text) < Base of
        true -> gather(Text, Base, 0, 0, 1);
        false -> error
    end;
natural(_, _) ->
    error.

-spec gather(term(), 2..36, integer(), integer(), integer()) -> {non_neg_integer(), term()}.
gather(Text, Base, Large, Small, Scale) when Scale > ?MOST_SCALE ->
    gather(Text, Base, Large * Scale + Small, 0, 1);
gather(Text, Base, Large, Small, Scale) ->
    case digit(Text) of
        Digit when Digit >= Base -> {Large * Scale + Small, Text};
        Digit -> gather(tl(Text), Base, Large, Small * Base + Digit, Scale * Base)
    end.

%% The value of the first character, which is 36 if it is no digit in any base.
-spec digit(term()) -> 0..36.
digit([Char | _]) when is_integer(Char), Char >= $0, Char =< $9 -> Char - $0;
digit([Char | _]) when Char bor 32 >= $a, Char bor 32 =< $z -> (Char bor 32) - ($a - 10);
digit(_) -> 36.

%% The nearest float, and what follows it. One that is too large is an error.
-spec float(term()) -> {float(), term()} | error.
float([$- | Text]) -> float(Text, -1.0);
float([$+ | Text]) -> float(Text, 1.0);
float(Text) -> float(Text, 1.0).

-spec float(term(), float()) -> {float(), term()} | error.
float(Text, Sign) ->
    case digit(Text) < 10 andalso significand(Text, 0, 0, 0, 0) of
        {Whole, Count, Dropped, [Point | Tail]} when Point =:= $.; Point =:= $, ->
            case digit(Tail) < 10 andalso significand(Tail, Whole, Count, Dropped, -1) of
                {Digits, Total, Scale, AfterDigits} ->
                    {Exponent, Rest} = exponent(AfterDigits),
                    case nearest(Digits, Total, Scale + Exponent) of
                        <<Magnitude/float>> -> {Sign * Magnitude, Rest};
                        _ -> error
                    end;
                false ->
                    error
            end;
        _ ->
            error
    end.

%% Adds to `Digits * 10^Scale`, which has `Count` digits. Each one kept adds `Step` to the scale.
-spec significand(term(), integer(), integer(), integer(), -1 | 0) ->
    {integer(), integer(), integer(), term()}.
significand(Text, Digits, Count, Scale, Step) ->
    case digit(Text) of
        Digit when Digit >= 10 ->
            {Digits, Count, Scale, Text};
        0 when Count =:= 0 ->
            significand(tl(Text), 0, 0, Scale + Step, Step);
        Digit when Count < ?FLOAT_DIGITS ->
            significand(tl(Text), Digits * 10 + Digit, Count + 1, Scale + Step, Step);
        0 ->
            significand(tl(Text), Digits, Count, Scale + Step + 1, Step);
        _ ->
            significand(tl(Text), Digits bor 1, Count, Scale + Step + 1, Step)
    end.

-spec exponent(term()) -> {integer(), term()}.
exponent([Letter | Tail] = Text) when Letter =:= $e; Letter =:= $E ->
    case integer(Tail, 10) of
        error -> {0, Text};
        Exponent -> Exponent
    end;
exponent(Text) ->
    {0, Text}.

%% The bits of the double nearest to `Digits * 10^Scale`.
-spec nearest(non_neg_integer(), non_neg_integer(), integer()) -> binary().
nearest(Digits, Count, Scale) when Digits =:= 0; Count + Scale < -324 ->
    <<0:64>>;
nearest(_, Count, Scale) when Count + Scale > 309 ->
    <<>>;
nearest(Digits, Count, Scale) when Count =< 15, Scale =< 0, Scale >= -22 ->
    %% Both are exact as floats, so the quotient is rounded only once.
    <<(Digits / power(10, -Scale))/float>>;
nearest(Digits, Count, Scale) ->
    %% A little less than the last bit's exponent: 3.322 is nearly the logarithm of ten.
    Least = max(-1074, (Count + Scale - 1) * 3322 div 1000 - 54),
    Above = (Digits * power(10, max(Scale, 0))) bsl max(-Least, 0),
    quotient(Above, power(10, max(-Scale, 0)) bsl max(Least, 0), Least).

-spec quotient(pos_integer(), pos_integer(), integer()) -> binary().
quotient(Above, Below, Exponent) when Above >= Below bsl 53 ->
    quotient(Above, Below bsl 1, Exponent + 1);
quotient(Above, Below, Exponent) ->
    Bits = (Exponent + 1074) * (1 bsl 52) + divide(Above, Below),
    <<(min(Bits, 16#7ff bsl 52)):64>>.

%% The nearest integer to a quotient, or the even one of two.
-spec divide(non_neg_integer(), pos_integer()) -> non_neg_integer().
divide(Above, Below) ->
    case Above div Below of
        Floor when Above rem Below * 2 + Floor band 1 > Below -> Floor + 1;
        Floor -> Floor
    end.

%% How many bytes an integer fills. Zero fills one.
-spec bytes(non_neg_integer()) -> pos_integer().
bytes(Integer) ->
    bytes(Integer, 1).

-spec bytes(non_neg_integer(), pos_integer()) -> pos_integer().
bytes(Integer, _) when Integer < 256 -> 1;
bytes(Integer, Step) when Integer bsr (16 * Step) > 0 -> bytes(Integer, 2 * Step);
bytes(Integer, Step) -> Step + bytes(Integer bsr (8 * Step), 1).
