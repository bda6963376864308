%% Applications and their environments. There are no .app files, so a program loads its own
%% applications from terms, and nothing is done when one of them stops by itself.
-module(mote_application).
-mote_replaces(application).

-export([get_env/1, get_env/2, get_env/3, get_all_env/1, set_env/3, set_env/4, unset_env/2]).
-export([get_application/0, get_key/2, load/1, start/1, start/2, stop/1]).
-export([ensure_started/1, ensure_all_started/1]).

-define(IS_BUILT_IN(Application), (Application =:= kernel orelse Application =:= stdlib)).

-type outcome() :: ok | {error, term()}.

-spec get_env(atom()) -> undefined.
get_env(_) ->
    undefined.

-spec get_env(atom(), atom()) -> {ok, term()} | undefined.
get_env(Application, Key) ->
    find({env, Application, Key}).

-spec get_env(atom(), atom(), term()) -> term().
get_env(Application, Key, Default) ->
    case get_env(Application, Key) of
        {ok, Value} -> Value;
        undefined -> Default
    end.

-spec get_all_env(atom()) -> [{atom(), term()}].
get_all_env(Application) ->
    Settings = mote_services:run(?MODULE, fun() -> get() end),
    [{Key, Value} || {{env, Owner, Key}, {ok, Value}} <- Settings, Owner =:= Application].

-spec set_env(atom(), atom(), term()) -> ok.
set_env(Application, Key, Value) ->
    keep({env, Application, Key}, Value).

-spec set_env(atom(), atom(), term(), list()) -> ok.
set_env(Application, Key, Value, _) ->
    set_env(Application, Key, Value).

-spec unset_env(atom(), atom()) -> ok.
unset_env(Application, Key) ->
    forget({env, Application, Key}).

-spec get_application() -> undefined.
get_application() ->
    undefined.

-spec get_key(atom(), atom()) -> {ok, term()} | undefined.
get_key(Application, Key) ->
    case find({loaded, Application}) of
        {ok, #{Key := Value}} -> {ok, Value};
        _ -> undefined
    end.

-spec load(atom() | {application, atom(), list()}) -> outcome().
load({application, Application, Keys} = Description) ->
    case is_loaded(Application) of
        true ->
            {error, {already_loaded, Description}};
        false ->
            Defaults = #{applications => [], mod => [], env => []},
            #{env := Env} = Spec = maps:merge(Defaults, maps:from_list(Keys)),
            _ = [set_env(Application, K, get_env(Application, K, V)) || {K, V} <- Env],
            keep({loaded, Application}, Spec)
    end;
load(Application) when is_atom(Application) ->
    case is_loaded(Application) of
        true -> {error, {already_loaded, Application}};
        false -> {error, {"no such file or directory", atom_to_list(Application) ++ ".app"}}
    end.

-spec start(atom(), permanent | transient | temporary) -> outcome().
start(Application, _) ->
    start(Application).

-spec start(atom()) -> outcome().
start(Application) ->
    case {is_running(Application), find({loaded, Application}), awaited(Application)} of
        {true, _, _} -> {error, {already_started, Application}};
        {_, undefined, _} -> load(Application);
        {_, _, [Needed | _]} -> {error, {not_started, Needed}};
        {_, {ok, #{mod := []}}, _} -> keep({running, Application}, none);
        {_, {ok, #{mod := Callback}}, _} -> start_master(Application, Callback)
    end.

-spec ensure_started(atom()) -> outcome().
ensure_started(Application) ->
    case start(Application) of
        {error, {already_started, Application}} -> ok;
        Outcome -> Outcome
    end.

-spec ensure_all_started(atom()) -> {ok, [atom()]} | {error, {atom(), term()}}.
ensure_all_started(Application) ->
    start_all([Application], []).

%% Each of those to start is needed by the next. If one fails, those started so far are stopped.
-spec start_all([atom()], [atom()]) -> {ok, [atom()]} | {error, {atom(), term()}}.
start_all([], Started) ->
    {ok, lists:reverse(Started)};
start_all([Application | Later] = Wanted, Started) ->
    Outcome = start(Application),
    IsCircular = [Name || Name <- Wanted, Outcome =:= {error, {not_started, Name}}] =/= [],
    case Outcome of
        ok ->
            start_all(Later, [Application | Started]);
        {error, {already_started, _}} ->
            start_all(Later, Started);
        {error, {not_started, Needed}} when not IsCircular ->
            start_all([Needed | Wanted], Started);
        {error, Reason} ->
            lists:foreach(fun stop/1, Started),
            {error, {Application, Reason}}
    end.

-spec stop(atom()) -> outcome().
stop(Application) ->
    case find({running, Application}) of
        undefined ->
            {error, {not_started, Application}};
        {ok, Master} ->
            is_pid(Master) andalso mote_application_master:stop(Master),
            forget({running, Application})
    end.

-spec start_master(atom(), {module(), term()}) -> outcome().
start_master(Application, Callback) ->
    case mote_application_master:start(Callback) of
        {ok, Master} -> keep({running, Application}, Master);
        Failure -> Failure
    end.

%% The applications that one needs, and that are not running.
-spec awaited(atom()) -> [atom()].
awaited(Application) ->
    case get_key(Application, applications) of
        {ok, Names} -> [Name || Name <- Names, not is_running(Name)];
        undefined -> []
    end.

-spec is_loaded(atom()) -> boolean().
is_loaded(Application) ->
    ?IS_BUILT_IN(Application) orelse find({loaded, Application}) =/= undefined.

-spec is_running(atom()) -> boolean().
is_running(Application) ->
    case find({running, Application}) of
        {ok, Master} -> Master =:= none orelse is_process_alive(Master);
        undefined -> ?IS_BUILT_IN(Application)
    end.

-spec find(tuple()) -> {ok, term()} | undefined.
find(Key) ->
    mote_services:get(?MODULE, Key, undefined).

-spec keep(tuple(), term()) -> ok.
keep(Key, Value) ->
    mote_services:run(?MODULE, fun() -> put(Key, {ok, Value}) end),
    ok.

-spec forget(tuple()) -> ok.
forget(Key) ->
    mote_services:run(?MODULE, fun() -> erase(Key) end),
    ok.
