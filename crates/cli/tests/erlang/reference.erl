%% Runs each module's start/0 in turn under `erl`, and marks where its output starts and ends.
-module(reference).
-export([main/1]).

-define(PATIENCE, 30000).

-spec main([module()]) -> no_return().
main(Modules) ->
    %% As Mote does, write UTF-8, and keep reports out of the output.
    ok = io:setopts([{encoding, unicode}]),
    ok = logger:remove_handler(default),
    ok = logger:add_handler(default, logger_std_h, #{config => #{type => standard_error}}),
    %% If a test started this server, stopping it after that test would take the node down.
    ok = timer:start(),
    lists:foreach(fun run/1, Modules),
    halt().

-spec run(module()) -> ok.
run(Module) ->
    Before = processes(),
    io:format("<start ~ts>", [Module]),
    {Pid, Monitor} = spawn_monitor(Module, start, []),
    Reason =
        receive
            {'DOWN', Monitor, process, Pid, Why} -> Why
        after ?PATIENCE -> timeout
        end,
    io:format("<end ~ts>~0tp~n", [Module, Reason]),
    %% The next test may want the names and the tables that this one's processes hold.
    lists:foreach(fun stop/1, processes() -- Before).

-spec stop(pid()) -> ok.
stop(Pid) ->
    Monitor = monitor(process, Pid),
    exit(Pid, kill),
    receive
        {'DOWN', Monitor, process, Pid, _} -> ok
    end.
