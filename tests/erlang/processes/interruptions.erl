%% What an instruction has in x registers when it waits, or when the library fails under it.
-module(interruptions).
-export([start/0, sleep/1, to_atom/1]).

start() ->
    io:format("~w~n", [[?MODULE:to_atom(It) || It <- [<<"fine">>, 5]]]),
    erlang:send_after(1, self(), early),
    io:format("~w~n", [?MODULE:sleep(20)]),
    Sleeper = spawn(?MODULE, sleep, [infinity]),
    [begin ?MODULE:sleep(2), Sleeper ! wake end || _ <- [1, 2]],
    ?MODULE:sleep(2),
    io:format("~w~n", [is_process_alive(Sleeper)]).

sleep(Time) ->
    receive
    after Time -> slept
    end.

%% Newer compilers make this a guard.
to_atom(Text) ->
    try
        binary_to_atom(Text, latin1)
    catch
        _:_ -> no_atom
    end.
