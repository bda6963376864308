%% There are no files. These are what `sys` and `filename` call.
-module(mote_file).
-mote_replaces(file).

-export([open/2, close/1, native_name_encoding/0]).

-spec open(term(), list()) -> {error, enotsup}.
open(_, _) ->
    {error, enotsup}.

-spec close(term()) -> {error, badarg}.
close(_) ->
    {error, badarg}.

-spec native_name_encoding() -> utf8.
native_name_encoding() ->
    utf8.
