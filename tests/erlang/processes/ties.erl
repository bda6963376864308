%% Links, monitors, aliases and exit signals, and the order in which they are seen.
-module(ties).
-export([start/0]).

start() ->
    Cases = [
        links(), exits(), monitors(), aliases(), orderings(), names(), crowds(), bad_arguments()
    ],
    [io:format("~w: ~w~n", [Name, isolated(Case)]) || {Name, Case} <- lists:append(Cases)],
    ok.

isolated(Case) ->
    {_, Monitor} = spawn_monitor(fun() -> exit({gave, Case()}) end),
    receive {'DOWN', Monitor, _, _, Reason} -> plain(Reason) end.

%% Without what differs from one run to the next.
plain(Term) when is_pid(Term) -> pid;
plain(Term) when is_reference(Term) -> ref;
plain([{_, _, _, Place} | _]) when is_list(Place) -> trace;
plain([Head | Tail]) -> [plain(Head) | plain(Tail)];
plain(Term) when is_tuple(Term) -> list_to_tuple([plain(It) || It <- tuple_to_list(Term)]);
plain(Term) -> Term.

trap() -> process_flag(trap_exit, true).
next() -> receive Message -> Message end.
mail() -> receive Message -> [Message | mail()] after 0 -> [] end.
idle() -> receive {stop, Reason} -> exit(Reason) end.
idler() -> spawn(fun idle/0).
await(Pid) -> Monitor = monitor(process, Pid), receive {'DOWN', Monitor, _, _, _} -> Pid end.
stop(Pid, Reason) -> Pid ! {stop, Reason}, await(Pid).
dead() -> await(spawn(fun() -> ok end)).
failure(Fun) -> try Fun() catch Class:Reason -> {Class, Reason} end.

links() ->
    [
        {normal_is_ignored, fun() -> await(spawn_link(fun() -> ok end)), mail() end},
        {failure_spreads, fun() -> spawn_link(fun() -> exit({a, [1]}) end), next() end},
        {trapped, fun() -> trap(), spawn_link(fun() -> ok end), next() end},
        {error_has_trace, fun() -> trap(), spawn_link(fun() -> error(a) end), next() end},
        {throw_is_nocatch, fun() -> trap(), spawn_link(fun() -> throw(a) end), next() end},
        {kill_as_reason, fun() -> trap(), spawn_link(fun() -> exit(kill) end), next() end},
        {killed_peer, fun() -> exit(spawn_link(fun idle/0), kill), next() end},
        {to_dead, fun() -> failure(fun() -> link(dead()) end) end},
        {to_dead_trapped, fun() -> trap(), link(dead()), next() end},
        {to_self, fun() -> {link(self()), unlink(self())} end},
        {twice_is_once, fun() ->
            trap(),
            Pid = idler(),
            link(Pid),
            link(Pid),
            stop(Pid, a),
            {next(), mail()}
        end},
        {unlinked, fun() -> Pid = spawn_link(fun idle/0), unlink(Pid), stop(Pid, a), mail() end},
        {unlinked_by_peer, fun() ->
            Me = self(),
            await(spawn_link(fun() -> unlink(Me), exit(a) end)),
            mail()
        end},
        {link_before_monitor, fun() ->
            trap(),
            spawn_opt(fun() -> exit(a) end, [link, monitor]),
            [next(), next()]
        end}
    ].

exits() ->
    Signal = fun(Reason) ->
        {Pid, _} = spawn_monitor(fun idle/0),
        exit(Pid, Reason),
        Pid ! {stop, unharmed},
        next()
    end,
    [{{exit, Reason}, fun() -> Signal(Reason) end} || Reason <- [normal, kill, {a, b}]] ++
        [
            {{own_exit, Traps, Reason}, fun() ->
                process_flag(trap_exit, Traps),
                exit(self(), Reason),
                next()
            end}
         || Traps <- [false, true], Reason <- [normal, kill, a]
        ].

monitors() ->
    [
        {of_dead, fun() -> monitor(process, dead()), next() end},
        {of_no_name, fun() -> monitor(process, nobody), next() end},
        {by_name, fun() ->
            register(watched, Pid = idler()),
            monitor(process, watched),
            stop(Pid, a),
            next()
        end},
        {two_of_three, fun() ->
            Pid = idler(),
            [_, Second, _] = [monitor(process, Pid, [{tag, Tag}]) || Tag <- [a, b, c]],
            Removed = demonitor(Second, [info]),
            stop(Pid, a),
            {Removed, lists:sort([next(), next()]), mail()}
        end},
        {flushed, fun() ->
            {Pid, Monitor} = spawn_monitor(fun() -> ok end),
            await(Pid),
            receive after 5 -> ok end,
            {demonitor(Monitor, [flush, info]), mail()}
        end},
        {of_self, fun() -> demonitor(monitor(process, self())) end}
    ].

aliases() ->
    Twice = fun(Alias) -> await(spawn(fun() -> Alias ! 1, Alias ! 2 end)), mail() end,
    Watch = fun(How) -> monitor(process, idler(), [{alias, How}]) end,
    [
        {alias, fun() -> Twice(alias()) end},
        {reply, fun() -> Twice(alias([reply])) end},
        {inactive, fun() -> Alias = alias(), {unalias(Alias), unalias(Alias), Twice(Alias)} end},
        {no_alias, fun() -> Twice(make_ref()) end},
        {plain_monitor, fun() -> Twice(element(2, spawn_monitor(fun idle/0))) end},
        {own_monitor, fun() -> Twice(monitor(process, self(), [{alias, explicit_unalias}])) end},
        {reply_demonitor, fun() -> Twice(Watch(reply_demonitor)) end}
    ] ++
        [
            {How, fun() -> Alias = Watch(How), demonitor(Alias), Twice(Alias) end}
         || How <- [demonitor, explicit_unalias]
        ].

orderings() ->
    [
        {{dead_after, Reason}, fun() ->
            [First, Second] = [idler(), idler()],
            exit(First, Reason),
            IsAlive = is_process_alive(First),
            exit(Second, Reason),
            {IsAlive, process_info(Second, status)}
        end}
     || Reason <- [kill, a]
    ] ++
        [
            {first_exit_counts, fun() ->
                {Pid, _} = spawn_monitor(fun idle/0),
                exit(Pid, a),
                exit(Pid, kill),
                next()
            end},
            {free_after_down, fun() ->
                register(brief, Pid = idler()),
                [spawn(fun() -> await(Pid) end) || _ <- lists:seq(1, 20)],
                stop(Pid, a),
                {whereis(brief), is_process_alive(Pid), register(brief, self())}
            end},
            {messages_before_down, fun() ->
                Me = self(),
                spawn_monitor(fun() -> Me ! 1, Me ! 2 end),
                [next(), next(), next()]
            end},
            {silent_after_unlink, fun() -> trap(), lists:usort([race(N) || N <- lists:seq(1, 30)]) end}
        ].

race(Turns) ->
    {Pid, Monitor} = spawn_opt(fun() -> exit(a) end, [link, monitor]),
    [erlang:yield() || _ <- lists:seq(1, Turns div 6)],
    unlink(Pid),
    demonitor(Monitor, [flush]),
    receive {'EXIT', Pid, _} -> ok after 0 -> ok end,
    await(Pid),
    mail().

names() ->
    [
        {register, fun() ->
            register(mine, self()),
            mine ! 1,
            {mine, node()} ! 2,
            {nobody, node()} ! 3,
            Refused = [
                failure(fun() -> register(mine, idler()) end),
                failure(fun() -> register(other, self()) end)
            ],
            {mail(), Refused, lists:member(mine, registered()), unregister(mine), whereis(mine)}
        end},
        {made_at_run_time, fun() ->
            Name = list_to_atom(lists:reverse("λ_eman")),
            register(Name, self()),
            {whereis(Name), process_info(self(), registered_name) =:= {registered_name, Name}}
        end}
    ].

crowds() ->
    [
        {chain, fun() ->
            Chain = fun
                Link(0) -> exit(last);
                Link(N) -> spawn_link(fun() -> Link(N - 1) end), idle()
            end,
            Chain(100)
        end},
        {large_fun_and_reason, fun() ->
            Large = lists:seq(1, 600),
            spawn_monitor(fun() -> exit(Large) end),
            element(5, next()) =:= Large
        end}
    ].

bad_arguments() ->
    Calls = [
        {link, [a]}, {unlink, [a]}, {exit, [a, b]}, {monitor, [a, self()]}, {demonitor, [a]},
        {monitor, [process, self(), [a]]}, {demonitor, [make_ref(), [a]]}, {alias, [[a]]},
        {register, [undefined, self()]}, {unregister, [nobody]}, {whereis, [1]}, {send, [nobody, a]},
        {send, [self(), a, [a]]}, {spawn, [a]}, {spawn, [a, b, [c | d]]}, {process_flag, [a, b]},
        {spawn_opt, [fun idle/0, [a]]}, {process_flag, [trap_exit, a]}, {is_process_alive, [a]}
    ],
    [{Name, fun() -> failure(fun() -> apply(erlang, Name, It) end) end} || {Name, It} <- Calls].
