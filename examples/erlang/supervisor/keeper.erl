%% Restarts whichever of its children ends, up to five times in ten seconds.
-module(keeper).
-behaviour(supervisor).

-export([start_link/1, init/1]).

%% Each child tells the listener when it starts.
-spec start_link(pid()) -> supervisor:startlink_ret().
start_link(Listener) ->
    supervisor:start_link({local, ?MODULE}, ?MODULE, Listener).

-spec init(pid()) -> {ok, {supervisor:sup_flags(), [supervisor:child_spec()]}}.
init(Listener) ->
    Children = [
        #{id => counter, start => {counter, start_link, [Listener]}},
        #{id => turnstile, start => {turnstile, start_link, [Listener]}}
    ],
    {ok, {#{strategy => one_for_one, intensity => 5, period => 10}, Children}}.
