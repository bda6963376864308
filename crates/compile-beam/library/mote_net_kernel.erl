%% No other node ever comes or goes.
-module(mote_net_kernel).
-mote_replaces(net_kernel).

-export([monitor_nodes/1, monitor_nodes/2]).

-spec monitor_nodes(boolean()) -> ok.
monitor_nodes(Flag) ->
    monitor_nodes(Flag, []).

-spec monitor_nodes(boolean(), list() | map()) -> ok.
monitor_nodes(Flag, _) when is_boolean(Flag) ->
    ok.
