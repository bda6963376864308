%% There are no files. These are what `sys` calls to log to one.
-module(mote_file).
-mote_replaces(file).

-export([open/2, close/1]).

-spec open(term(), list()) -> {error, enotsup}.
open(_, _) ->
    {error, enotsup}.

-spec close(term()) -> {error, badarg}.
close(_) ->
    {error, badarg}.
