%% A spawn gives a pid or raises system_limit, even when finding room for it has trimmed the caller.
%% flags: --memory 32k
-module(too_many_children).
-export([start/0]).

start() ->
    {Children, Reason} = fill([]),
    lists:foreach(fun(Child) -> exit(Child, kill) end, Children),
    io:write({length(Children) > 20, Reason}),
    io:nl().

fill(Children) ->
    try spawn(fun() -> receive never -> ok end end) of
        Child when is_pid(Child) -> fill([Child | Children])
    catch
        error:Reason -> {Children, Reason}
    end.
