%% Applications that are loaded from terms, and the services of a node that is alone.
-module(own_applications).
-export([start/0, start/2, prep_stop/1, stop/1, init/1]).

start() ->
    logger:set_primary_config(level, none),
    register(application_test, self()),
    show(application:ensure_all_started(stdlib)),
    show(application:start(no_such_application)),
    application:set_env(upper, set, first),
    Env = {env, [{size, 1}]},
    load(upper, [{mod, {?MODULE, well}}, {applications, [kernel, lower]}, Env]),
    load(lower, []),
    load(lower, []),
    show(lists:sort(application:get_all_env(upper))),
    show(application:start(upper)),
    show(application:ensure_all_started(upper)),
    show({application:start(upper), application:ensure_started(upper), is_pid(whereis(top))}),
    show(application:get_key(upper, mod)),
    show(application:stop(upper)),
    receive {stopped, State} -> show({State, whereis(top), application:stop(upper)}) end,
    [
        begin
            load(How, [{mod, {?MODULE, How}}]),
            show(application:start(How))
        end
     || How <- [refusing, confused, exiting]
    ],
    show(rpc:call(node(), lists, reverse, [[1, 2]], 5000)),
    {ok, Scope} = pg:start(test_scope),
    pg:join(test_scope, group, self()),
    show(pg:get_members(test_scope, group) =:= [self()]),
    gen_server:stop(Scope).

load(Name, Keys) -> show(application:load({application, Name, Keys})).

show(Term) -> io:write(Term), io:nl().

start(normal, well) ->
    {ok, Top} = supervisor:start_link({local, top}, ?MODULE, []),
    {ok, Top, state};
start(normal, refusing) -> {error, no};
start(normal, confused) -> what;
start(normal, exiting) -> exit(gone).

prep_stop(State) -> {prepared, State}.

stop(State) -> application_test ! {stopped, State}.

init([]) -> {ok, {#{}, []}}.
