%% The numbers that the engine gives to a process's own terms.

%% The class that comes first in `mote_vm:parts/1`, as in crates/isa/src/beam/term.rs.
-define(FUN_CLASS, 4).
-define(EXPORT_CLASS, 5).
-define(PID_CLASS, 6).
-define(REFERENCE_CLASS, 7).

%% The bits in each half of a reference's serial number.
-define(HALF_BITS, 30).

%% What `mote_vm:local/1` keeps for mote_dictionary and for mote_state.
-define(DICTIONARY, 0).
-define(STATE, 1).
