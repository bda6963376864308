-module(number_texts).
-export([start/0]).
-import(terms_check, [each/3, show/2, sum/2, outcome/1]).

start() ->
    terms_check:seed(1),
    integers(),
    floats(),
    functions().

integers() ->
    each(to_list, fun erlang:integer_to_list/1, [0, -1, 1 bsl 30, -(1 bsl 30), 1 bsl 200, 1.0, a]),
    each(to_binary, fun erlang:integer_to_binary/2, [
        {255, 16}, {-35, 36}, {5, 2}, {1, 1}, {1, 37}, {1, 2.0}, {a, 10}, {1 bsl 256, 32}
    ]),
    Texts = ["0", "-0", "+7", "007", "", "-", "+-1", "1 ", " 1", "1.0", "1_0", "12a", [49 | 50], a],
    each(from_list, fun erlang:list_to_integer/1, [[49.0], [49, 300] | Texts]),
    each(prefix, fun string:to_integer/1, ["12a", "-", "a", <<"-5x">>, ""]),
    each(from_binary, fun erlang:binary_to_integer/2, [
        {<<"ff">>, 16}, {<<"-Zz">>, 36}, {<<"2">>, 2}, {<<"1">>, 1}, {<<"@">>, 36}, {"1", 10}
    ]),
    Cases = [{terms_check:integer(), Base} || Base <- lists:seq(2, 36), _ <- [1, 2, 3]],
    sum(bases, [integer_to_list(Integer, Base) || {Integer, Base} <- Cases]),
    show(back, [I || {I, Base} <- Cases, list_to_integer(integer_to_list(I, Base), Base) =/= I]),
    Large = binary_to_integer(<<"1", (binary:copy(<<"0">>, 2000))/binary, "7">>),
    sum(large, {Large, integer_to_list(-Large), integer_to_list(Large, 7)}).

floats() ->
    Edges = [
        0.0, -1 * terms_check:id(0.0), 1.0, 0.1, 0.5, 1.5, 2.5, 100.0, 1000.0, 12000.0, 0.001,
        0.0001,
        0.00012, 9.995, 1.0e15, 9007199254740991.0, 9007199254740992.0, 123456789012345680.0,
        1.0e22,
        1.0e23, 5.0e-324, 2.2250738585072014e-308, 1.7976931348623157e308, -0.04, 0.999999
    ],
    Formats = [
        [], [short], [{scientific, 0}], [{scientific, 3}], [{decimals, 0}], [{decimals, 2}],
        [{decimals, 4}, compact], [{decimals, 25}], [compact, {decimals, 20}]
    ],
    [show(float, [text(Float, Format) || Format <- Formats]) || Float <- Edges],
    each(options, fun(Options) -> text(1.25, Options) end, [
        [{decimals, -1}], [{decimals, 253}], [{decimals, 254}], [{scientific, 249}],
        [{scientific, 250}], [{scientific, -1}], [{decimals, a}], [other], short, [compact],
        [{decimals, 1}, short], [short, {decimals, 1}], [{decimals, 0}, compact]
    ]),
    show(integer, outcome(fun() -> float_to_list(terms_check:id(1)) end)),
    Floats = [terms_check:float() || _ <- lists:seq(1, 150)],
    [sum(random, [text(Float, Format) || Float <- Floats]) || Format <- Formats],
    show(back, [F || F <- Edges ++ Floats, binary_to_float(float_to_binary(F, [short])) =/= F]),
    show(back, [F || F <- Edges ++ Floats, list_to_float(float_to_list(F)) =/= F]),
    each(parse, fun erlang:list_to_float/1, [
        "1.0", "-0.0", "+1.5e3", "1.5E-3", "1,5", "1", "1.", ".5", "1e5", "1.0e", "1.0e+", "1.0 ",
        "",
        "1.0e308", "1.8e308", "1.0e309", "2.4e-324", "2.5e-324", "1.0e-999", "0.0e99999999999",
        "9007199254740993.0", "9007199254740995.0", "1.7976931348623158e308", "00.50", a
    ]),
    Half = "9007199254740993." ++ lists:duplicate(900, $0),
    show(sticky, [list_to_float(Half), list_to_float(Half ++ "1")]),
    each(prefix, fun string:to_float/1, ["1.5x", "1.5e", "1.5e-2.", "1", "x", <<"-2.0 ">>]).

text(Float, Format) ->
    outcome(fun() -> binary_to_atom(float_to_binary(Float, Format)) end).

functions() ->
    Unary = [
        fun math:sqrt/1, fun math:floor/1, fun math:ceil/1, fun math:exp/1, fun math:log/1,
        fun math:log2/1, fun math:log10/1, fun math:sin/1, fun math:cos/1, fun math:tan/1,
        fun math:asin/1, fun math:acos/1, fun math:atan/1, fun math:sinh/1, fun math:cosh/1,
        fun math:tanh/1, fun math:asinh/1, fun math:acosh/1, fun math:atanh/1, fun math:erf/1,
        fun math:erfc/1
    ],
    Inputs = [0, 1, -1, 0.3, -0.99, 2.5, 8, 26.0, 1000, 1 bsl 2000, a],
    [show(unary, [near(fun() -> Fun(X) end) || X <- Inputs]) || Fun <- Unary],
    Pairs = [{2, 10}, {-8, 3}, {-8, 0.5}, {0, 0}, {0, -1}, {7.5, -2}, {10, 400}, {1, 0}, {1, a}],
    [
        show(binary, [near(fun() -> Fun(X, Y) end) || {X, Y} <- Pairs])
     || Fun <- [fun math:pow/2, fun math:atan2/2, fun math:fmod/2]
    ].

%% C libraries differ in the last bit.
near(Fun) ->
    outcome(fun() -> list_to_atom(float_to_list(Fun(), [{scientific, 12}])) end).
