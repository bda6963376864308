%% The start and the end of a program that has no command line.
-module(mote_init).
-mote_replaces(init).

-export([get_argument/1, get_arguments/0, get_plain_arguments/0, stop/0, stop/1]).

-spec get_argument(atom()) -> error.
get_argument(_) ->
    error.

-spec get_arguments() -> [].
get_arguments() ->
    [].

-spec get_plain_arguments() -> [].
get_plain_arguments() ->
    [].

-spec stop() -> no_return().
stop() ->
    halt().

-spec stop(non_neg_integer() | string()) -> no_return().
stop(Status) ->
    halt(Status).
