%% The functions of `math` that the engine leaves out.
-module(mote_math).
-mote_provides(math).

-export([erf/1, erfc/1]).

-define(ROOT_OF_PI, 1.7724538509055160273).

%% The series is used below this, and the continued fraction from here on.
-define(CROSSOVER, 1).

%% From here on `erfc` is less than the least float.
-define(UNDERFLOW, 28).

-spec erf(number()) -> float().
erf(X) when abs(X) < ?CROSSOVER -> 2 / ?ROOT_OF_PI * X * series(X * X, 24, 0);
erf(X) when is_number(X), X < 0 -> erfc(-X) - 1;
erf(X) -> 1 - erfc(X).

-spec erfc(number()) -> float().
erfc(X) when not is_number(X) ->
    error(badarg, [X]);
erfc(X) when X + 0.0 >= ?UNDERFLOW ->
    0.0;
erfc(X) when X >= ?CROSSOVER ->
    %% The head's square is exact, so no error in it grows with the exponential.
    Head = trunc(X * 65536) / 65536,
    math:exp(-Head * Head) * math:exp((Head - X) * (Head + X)) / ?ROOT_OF_PI / fraction(X, 250, X);
erfc(X) ->
    1 - erf(X).

%% Maclaurin's series, from its last term.
-spec series(number(), integer(), number()) -> float().
series(_, -1, Sum) -> Sum;
series(Square, N, Sum) -> series(Square, N - 1, 1 / (2 * N + 1) - Square * Sum / (N + 1)).

%% Laplace's continued fraction, from the bottom.
-spec fraction(number(), non_neg_integer(), number()) -> float().
fraction(_, 0, Below) -> Below;
fraction(X, N, Below) -> fraction(X, N - 1, X + N / 2 / Below).
