%% Applications' environments, which start empty. A package is not an OTP application.
-module(mote_application).
-mote_replaces(application).

-export([get_env/1, get_env/2, get_env/3, set_env/3, unset_env/2, get_application/0]).

-spec get_env(atom()) -> undefined.
get_env(_) ->
    undefined.

-spec get_env(atom(), atom()) -> {ok, term()} | undefined.
get_env(Application, Key) ->
    mote_services:get(?MODULE, {Application, Key}, undefined).

-spec get_env(atom(), atom(), term()) -> term().
get_env(Application, Key, Default) ->
    case get_env(Application, Key) of
        {ok, Value} -> Value;
        undefined -> Default
    end.

-spec set_env(atom(), atom(), term()) -> ok.
set_env(Application, Key, Value) ->
    mote_services:run(?MODULE, fun() -> put({Application, Key}, {ok, Value}) end),
    ok.

-spec unset_env(atom(), atom()) -> ok.
unset_env(Application, Key) ->
    mote_services:run(?MODULE, fun() -> erase({Application, Key}) end),
    ok.

-spec get_application() -> undefined.
get_application() ->
    undefined.
