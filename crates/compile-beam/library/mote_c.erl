%% The one command of the shell's that proc_lib calls.
-module(mote_c).
-mote_replaces(c).

-export([pid/3]).

-include("mote_engine.hrl").

-spec pid(0, non_neg_integer(), non_neg_integer()) -> pid().
pid(0, Place, Generation) ->
    mote_vm:assemble({?PID_CLASS, Generation, Place}).
