-module(called_neighbour).
-export([double/1]).

double(N) -> 2 * N.
