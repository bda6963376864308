%% Answers each message with a count that it keeps in the store.
-module(main).
-export([start/0]).

-spec start() -> no_return().
start() ->
    ok = mote_apps:listen(),
    serve().

-spec serve() -> no_return().
serve() ->
    receive
        {mote, App, Key} ->
            Count = mote_store:get(Key, 0) + 1,
            ok = mote_store:put(Key, Count),
            ok = mote_apps:send(App, #{Key => Count}),
            serve()
    end.
