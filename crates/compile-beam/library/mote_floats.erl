%% Floats to and from text. A given number of digits is worked out exactly, in large integers.
-module(mote_floats).
-mote_provides(erlang).

-export([float_to_list/1, float_to_list/2, float_to_binary/1, float_to_binary/2]).
-export([list_to_float/1, binary_to_float/1]).

-compile({no_auto_import, [float_to_list/1, float_to_list/2, list_to_float/1]}).
-compile({no_auto_import, [float_to_binary/1, float_to_binary/2, binary_to_float/1]}).

-define(MOST_CHARACTERS, 255).
-define(DEFAULT, {scientific, 20}).

-type format() :: short | {scientific | decimals, integer()}.

-spec float_to_list(float()) -> string().
float_to_list(Float) when is_float(Float) -> text(Float, ?DEFAULT, false);
float_to_list(Other) -> error(badarg, [Other]).

-spec float_to_list(float(), [format() | compact]) -> string().
float_to_list(Float, Options) ->
    case is_float(Float) andalso options(Options, Float, ?DEFAULT, false) of
        false -> error(badarg, [Float, Options]);
        Text -> Text
    end.

-spec float_to_binary(float()) -> binary().
float_to_binary(Float) ->
    list_to_binary(float_to_list(Float)).

-spec float_to_binary(float(), [format() | compact]) -> binary().
float_to_binary(Float, Options) ->
    list_to_binary(float_to_list(Float, Options)).

-spec options(term(), float(), format(), boolean()) -> string() | false.
options([], Float, Format, IsCompact) ->
    text(Float, Format, IsCompact);
options([compact | Rest], Float, Format, _) ->
    options(Rest, Float, Format, true);
options([short | Rest], Float, _, IsCompact) ->
    options(Rest, Float, short, IsCompact);
options([{Kind, Count} = Format | Rest], Float, _, IsCompact) when
    is_integer(Count), Kind =:= scientific orelse Kind =:= decimals
->
    options(Rest, Float, Format, IsCompact);
options(_, _, _, _) ->
    false.

-spec text(float(), format(), boolean()) -> string() | false.
text(Float, short, _) ->
    binary_to_list(mote_vm:float_text(Float));
text(Float, {scientific, Count}, IsCompact) when Count < 0 ->
    text(Float, {scientific, 6}, IsCompact);
text(Float, {Kind, Count}, IsCompact) when Count >= 0, Count =< ?MOST_CHARACTERS ->
    <<Sign:1, _:63>> = <<Float/float>>,
    Digits =
        case Kind of
            scientific -> scientific(abs(Float), Count);
            decimals -> decimals(abs(Float), Count)
        end,
    case [$- || Sign =:= 1] ++ Digits of
        Text when length(Text) > ?MOST_CHARACTERS -> false;
        Text when IsCompact, Kind =:= decimals, Count > 0 -> compact(Text);
        Text -> Text
    end;
text(_, _, _) ->
    false.

-spec scientific(float(), non_neg_integer()) -> string().
scientific(Float, Count) when Float == 0 ->
    with_point(0, Count) ++ "e+00";
scientific(Float, Count) ->
    %% The logarithm may be a little out, so the search starts below it.
    scientific(Float, Count, floor(math:log10(Float) - 1.0e-9)).

-spec scientific(float(), non_neg_integer(), integer()) -> string().
scientific(Float, Count, Exponent) ->
    Digits = scaled(Float, Count - Exponent),
    case Digits < mote_digits:power(10, Count + 1) of
        true when Exponent < 0 -> with_point(Digits, Count) ++ "e-" ++ two_digits(-Exponent);
        true -> with_point(Digits, Count) ++ "e+" ++ two_digits(Exponent);
        false -> scientific(Float, Count, Exponent + 1)
    end.

%% For few digits OTP scales the fraction as a float, and rounds halves up.
-spec decimals(float(), non_neg_integer()) -> string().
decimals(Float, Count) when Float =< 1 bsl 53, Count < 19 ->
    Whole = trunc(Float),
    Scale = mote_digits:power(10, Count),
    with_point(Whole * Scale + round((Float - Whole) * Scale), Count);
decimals(Float, Count) ->
    with_point(scaled(Float, Count), Count).

%% `Float * 10^Scale`, rounded to the nearest integer, or the even one of two.
-spec scaled(float(), integer()) -> non_neg_integer().
scaled(Float, Scale) ->
    <<_:1, Biased:11, Fraction:52>> = <<Float/float>>,
    Significand = Fraction + (min(Biased, 1) bsl 52),
    Exponent = max(Biased, 1) - 1075,
    Above = (Significand * mote_digits:power(10, max(Scale, 0))) bsl max(Exponent, 0),
    Below = mote_digits:power(10, max(-Scale, 0)) bsl max(-Exponent, 0),
    mote_digits:divide(Above, Below).

-spec with_point(non_neg_integer(), non_neg_integer()) -> string().
with_point(Digits, 0) ->
    integer_to_list(Digits);
with_point(Digits, Count) ->
    Scale = mote_digits:power(10, Count),
    integer_to_list(Digits div Scale) ++ [$. | tl(integer_to_list(Scale + Digits rem Scale))].

-spec two_digits(non_neg_integer()) -> string().
two_digits(Integer) ->
    [$0 || Integer < 10] ++ integer_to_list(Integer).

-spec compact(string()) -> string().
compact(Text) ->
    lists:reverse(without_zeros(lists:reverse(Text, [])), []).

-spec without_zeros(string()) -> string().
without_zeros([$0 | [Next | _] = Rest]) when Next =/= $. -> without_zeros(Rest);
without_zeros(Reversed) -> Reversed.

-spec list_to_float(string()) -> float().
list_to_float(Text) ->
    case mote_digits:float(Text) of
        {Float, []} -> Float;
        _ -> error(badarg, [Text])
    end.

-spec binary_to_float(binary()) -> float().
binary_to_float(Text) ->
    case is_binary(Text) andalso mote_digits:float(binary_to_list(Text)) of
        {Float, []} -> Float;
        _ -> error(badarg, [Text])
    end.
