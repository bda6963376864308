%% Restarts the bolt's worker whenever it fails. If that happens too often the whole app ends, and
%% the device starts it again after a wait.
-module(main).
-behaviour(supervisor).

-export([start/0, init/1]).

-spec start() -> no_return().
start() ->
    {ok, _} = supervisor:start_link(?MODULE, []),
    %% The device takes the failure of this process, through the link, as the app's crash.
    receive
    after infinity -> ok
    end.

-spec init([]) -> {ok, {supervisor:sup_flags(), [supervisor:child_spec()]}}.
init([]) ->
    Bolt = #{id => bolt, start => {bolt, start_link, [2]}},
    {ok, {#{intensity => 3, period => 10}, [Bolt]}}.
