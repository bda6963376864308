%% The dictionary, process_info, timers, clocks, hibernation, traces and output.
-module(process_facts).
-export([start/0, sleeper/2, only_atoms/1]).

start() ->
    [Part() || Part <- [
        fun dictionary/0, fun info/0, fun timers/0, fun clocks/0, fun hibernation/0,
        fun traces/0, fun output/0
    ]],
    ok.

show(Label, Term) -> io:format("~w: ~w~n", [Label, Term]).
next() -> receive Message -> Message end.
mail() -> receive Message -> [Message | mail()] after 0 -> [] end.
failure(Fun) -> try Fun() catch Class:Reason -> {Class, Reason} end.

dictionary() ->
    erase(),
    First = put(1, a),
    put(1.0, b),
    Old = put(1, b),
    show(dictionary, {First, Old, get(1), length(get_keys(b)), get(2)}),
    show(erased, erase(1.0)),
    show(left, erase()).

info() ->
    Me = self(),
    Pid = spawn_opt(?MODULE, sleeper, [Me, 0], [link, {priority, low}]),
    ready = next(),
    Monitor = monitor(process, Pid),
    [Pid ! It || It <- [1, 2]],
    Items = [registered_name, initial_call, messages, message_queue_len, dictionary, trap_exit],
    show(info, process_info(Pid, [priority, current_function | Items])),
    show(ties, process_info(Pid, [links, monitored_by]) =:= [{links, [Me]}, {monitored_by, [Me]}]),
    show(monitors, process_info(Me, monitors) =:= {monitors, [{process, Pid}]}),
    show(listed, lists:member(Pid, processes())),
    show(bad_item, failure(fun() -> process_info(Pid, nothing) end)),
    show(collected, garbage_collect(Pid)),
    Pid ! stop,
    {'DOWN', Monitor, _, _, normal} = next(),
    show(gone, {process_info(Pid), garbage_collect(Pid)}),
    Id = spawn_request(fun() -> ok end, [monitor, {reply_tag, spawned}]),
    {spawned, Id, ok, _} = next(),
    show(requested, element(5, next())).

sleeper(Parent, 0) ->
    put(key, value),
    Parent ! ready,
    receive stop -> ok end;
sleeper(Parent, Count) ->
    Parent ! {Count, next()},
    Count > 1 andalso (catch erlang:hibernate(?MODULE, sleeper, [Parent, Count - 1])).

timers() ->
    Count = length(processes()),
    Long = erlang:send_after(60000, self(), never),
    show(hidden, length(processes()) - Count),
    erlang:send_after(40, self(), second),
    Short = erlang:start_timer(1, self(), first),
    {timeout, Short, First} = next(),
    show(fired, {First, next(), erlang:read_timer(Short), erlang:cancel_timer(Short)}),
    show(running, erlang:read_timer(Long) > 30000),
    show(cancelled, erlang:cancel_timer(Long) > 30000),
    show(again, {erlang:cancel_timer(Long), erlang:cancel_timer(make_ref())}),
    Due = erlang:monotonic_time(millisecond) + 60000,
    Twins = [erlang:send_after(Due, nobody, a, [{abs, true}]) || _ <- [1, 2]],
    show(distinct, length(lists:usort(Twins))),
    show(quiet, [erlang:cancel_timer(It, [{info, false}]) || It <- Twins]),
    erlang:cancel_timer(Long, [{async, true}]),
    show(async, next() =:= {cancel_timer, Long, false}),
    show(bad_time, failure(fun() -> erlang:send_after(-1, self(), a) end)).

clocks() ->
    Units = [{1500, millisecond, second}, {-1500, millisecond, second}, {3, 7, nanosecond}],
    show(units, [erlang:convert_time_unit(Time, From, To) || {Time, From, To} <- Units]),
    show(bad_unit, failure(fun() -> erlang:system_time(day) end)),
    Before = erlang:monotonic_time(millisecond),
    receive after 5 -> show(passed, erlang:monotonic_time(millisecond) - Before >= 5) end,
    show(calendar, erlang:posixtime_to_universaltime(951782400)),
    Integers = [erlang:unique_integer([monotonic]) || _ <- [1, 2, 3]],
    show(unique, Integers =:= lists:usort(Integers)).

hibernation() ->
    {Pid, _} = spawn_monitor(?MODULE, sleeper, [self(), 3]),
    show(woken, [begin Pid ! It, next() end || It <- [a, b, c]]),
    show(ended, element(5, next())).

only_atoms(Atom) when is_atom(Atom) -> Atom.

top(Fun) ->
    try Fun() catch Class:Reason:Trace -> {Class, Reason, erlang:delete_element(4, hd(Trace))} end.

traces() ->
    Calls = [
        {?MODULE, only_atoms, [1]}, {?MODULE, absent, [1]}, {erlang, element, [3, {}]},
        {erlang, send, [nobody, 1]}, {erlang, raise, [throw, a, [{m, f, 1}]]}
    ],
    [show(top, top(fun() -> apply(M, F, A) end)) || {M, F, A} <- Calls],
    show(line, try only_atoms(get()) catch _:_:Trace -> lists:keyfind(line, 1, element(4, hd(Trace))) end),
    show(bad_raise, [apply(erlang, raise, It) || It <- [[a, b, []], [error, b, [c]]]]),
    show(as_funs, [failure(fun() -> It(a) end) || It <- [fun error/1, fun exit/1, fun throw/1]]).

output() ->
    io:put_chars([<<"é"/utf8>>, $λ, "\n"]),
    io:format("~ts~n", [lists:duplicate(150, $λ)]),
    show(refused, [failure(fun() -> io:put_chars(It) end) || It <- [[a], [<<255>>]]]),
    Me = self(),
    spawn(fun() ->
        group_leader(Me, self()),
        spawn(fun() -> Me ! io:format("~w", [inherited]) end)
    end),
    {io_request, From, Tag, _} = next(),
    From ! {io_reply, Tag, ok},
    show(leader, next()),
    Line = lists:duplicate(300, $x) ++ "\n",
    [spawn(fun() -> Me ! io:put_chars(Line) end) || _ <- [1, 2, 3]],
    show(writers, [next(), next(), next()] ++ mail()).
