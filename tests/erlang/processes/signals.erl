%% Links, monitors, aliases, names and timers.
-module(signals).
-export([start/0, echo/0]).

start() ->
    process_flag(trap_exit, true),
    Cases = [
        fun links/0,
        fun chains/0,
        fun exits/0,
        fun monitors/0,
        fun aliases/0,
        fun names/0,
        fun timers/0,
        fun large_terms/0,
        fun crowds/0,
        fun inspection/0,
        fun hibernation/0,
        fun clocks/0
    ],
    [io:format("~w~n", [Case()]) || Case <- Cases],
    ok.

echo() ->
    receive
        {From, Message} when is_pid(From); is_reference(From) -> From ! Message
    end,
    echo().

next() ->
    receive
        Message -> Message
    after 5000 -> nothing
    end.

pending() ->
    receive
        Message -> [Message | pending()]
    after 0 -> []
    end.

exit_of(Pid) ->
    receive
        {'EXIT', Pid, {Reason, [{_, _, _, _} | _]}} -> {Reason, trace};
        {'EXIT', Pid, Reason} -> Reason
    end.

down(Monitor) ->
    receive
        {'DOWN', Monitor, process, _, Reason} -> Reason
    end.

failure(Fun) ->
    try
        Fun()
    catch
        error:Reason -> Reason
    end.

links() ->
    Endings = [fun() -> ok end, fun() -> exit({a, "b"}) end, fun() -> throw(ball) end],
    Unlinked = spawn_link(?MODULE, echo, []),
    unlink(Unlinked),
    Monitor = monitor(process, Unlinked),
    exit(Unlinked, kill),
    killed = down(Monitor),
    link(Unlinked),
    {[exit_of(spawn_link(Fun)) || Fun <- Endings], exit_of(Unlinked), pending()}.

%% Each is waiting in a receive when its signal comes.
chains() ->
    Chain = fun
        Chain(0) ->
            receive
            after 5 -> error({last, lists:seq(1, 9)})
            end;
        Chain(N) ->
            spawn_link(fun() -> Chain(N - 1) end),
            next()
    end,
    exit_of(spawn_link(fun() -> Chain(20) end)).

exits() ->
    Busy = spawn_link(fun Spin() -> Spin() end),
    exit(Busy, normal),
    Lives = is_process_alive(Busy),
    exit(Busy, enough),
    Parent = self(),
    Trapping = spawn_link(fun() ->
        process_flag(trap_exit, true),
        Parent ! ready,
        Parent ! {trapped, element(3, next())},
        next()
    end),
    {Ended, Reason, ready} = {is_process_alive(Busy), exit_of(Busy), next()},
    exit(Trapping, please),
    Trapped = next(),
    exit(Trapping, kill),
    {Lives, Ended, Reason, Trapped, exit_of(Trapping)}.

monitors() ->
    Pid = spawn(?MODULE, echo, []),
    [First, Second, Third] = [monitor(process, Pid) || _ <- [1, 2, 3]],
    Tagged = monitor(process, Pid, [{tag, gone}]),
    true = demonitor(Second, [info]),
    exit(Pid, done),
    Reasons = [down(First), down(Third), down(monitor(process, Pid))],
    {gone, Tagged, process, Pid, done} = next(),
    Own = demonitor(monitor(process, self()), [info]),
    {Reasons, down(monitor(process, nobody)), Own, pending()}.

aliases() ->
    Pid = spawn_link(?MODULE, echo, []),
    {Once, Lasting} = {alias([reply]), alias()},
    [Pid ! {Alias, N} || {Alias, N} <- [{Once, 1}, {Once, 2}, {Lasting, 3}, {Lasting, 4}]],
    Heard = [next(), next(), next()],
    true = unalias(Lasting),
    Pid ! {Lasting, 5},
    Pid ! {self(), 6},
    Last = next(),
    exit(Pid, kill),
    {Heard, Last, exit_of(Pid)}.

names() ->
    Pid = spawn_link(?MODULE, echo, []),
    Name = list_to_atom(lists:reverse("emän")),
    register(Name, Pid),
    Name ! {self(), by_name},
    Refusals = [failure(fun() -> register(N, P) end) || {N, P} <- [{Name, self()}, {other, Pid}]],
    Known = {next(), whereis(Name) =:= Pid, lists:member(Name, registered())},
    exit(Pid, kill),
    killed = exit_of(Pid),
    {Refusals, Known, whereis(Name), failure(fun() -> Name ! lost end)}.

timers() ->
    Late = erlang:send_after(60000, self(), late),
    Soon = erlang:start_timer(2, self(), soon),
    {timeout, Soon, soon} = next(),
    Left = [erlang:read_timer(Late) > 1000, erlang:cancel_timer(Late) > 1000],
    {Left, erlang:cancel_timer(Late), erlang:cancel_timer(Soon), pending()}.

large_terms() ->
    List = lists:seq(1, 400),
    exit_of(spawn_link(fun() -> exit({all, List}) end)) =:= {all, List}.

crowds() ->
    Hub = spawn(?MODULE, echo, []),
    Parent = self(),
    Follow = fun() ->
        link(Hub),
        Parent ! linked,
        next()
    end,
    Monitors = [element(2, spawn_monitor(Follow)) || _ <- lists:seq(1, 40)],
    [linked = next() || _ <- Monitors],
    exit(Hub, {over, 1}),
    lists:usort([down(Monitor) || Monitor <- Monitors]).

inspection() ->
    Parent = self(),
    Pid = spawn_link(fun() ->
        put(key, value),
        Parent ! ready,
        receive
            stop -> ok
        end
    end),
    ready = next(),
    Pid ! unread,
    {links, [Parent]} = process_info(Pid, links),
    Info = process_info(Pid, [dictionary, messages, message_queue_len, trap_exit, priority]),
    Listed = lists:member(Pid, processes()),
    Pid ! stop,
    {Info, Listed, exit_of(Pid), process_info(Pid, links)}.

hibernation() ->
    Pid = spawn_link(erlang, hibernate, [?MODULE, echo, []]),
    timer:sleep(2),
    Pid ! {self(), awake},
    Answer = next(),
    exit(Pid, kill),
    {Answer, exit_of(Pid)}.

clocks() ->
    Before = erlang:monotonic_time(),
    timer:sleep(3),
    Passed = erlang:convert_time_unit(erlang:monotonic_time() - Before, native, millisecond),
    {Passed >= 3, erlang:convert_time_unit(1, second, native)}.
