%% A process that runs out of memory is announced like any other, and its supervisor goes on.
%% flags: --memory 64k
-module(hungry_children).
-export([start/0, init/1, handle_call/3, handle_cast/2]).

start() ->
    logger:set_primary_config(level, none),
    process_flag(trap_exit, true),
    spawn_opt(fun() -> hoard([]) end, [link, monitor]),
    receive {'EXIT', _, Linked} -> show({linked, Linked}) end,
    receive {'DOWN', _, _, _, Monitored} -> show({monitored, Monitored}) end,
    {ok, _} = supervisor:start_link(?MODULE, {supervisor, self()}),
    [
        receive started -> try gen_server:call(child, hoard) catch exit:{Why, _} -> show(Why) end end
     || _ <- [1, 2]
    ],
    receive started -> show(gen_server:call(child, ping)) end.

show(Term) -> io:write(Term), io:nl().

hoard(Kept) -> hoard([erlang:make_tuple(100, 0) | Kept]).

init({supervisor, Parent}) ->
    Child = #{id => child, start => {gen_server, start_link, [{local, child}, ?MODULE, Parent, []]}},
    {ok, {#{intensity => 5}, [Child]}};
init(Parent) ->
    Parent ! started,
    {ok, none}.

handle_call(hoard, _, _) -> hoard([]);
handle_call(ping, _, State) -> {reply, pong, State}.

handle_cast(_, State) -> {noreply, State}.
