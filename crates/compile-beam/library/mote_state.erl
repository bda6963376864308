%% What the library keeps for a process: a map, or `[]` while that would be empty.
%%
%% An atom is the key of a setting. References and pids are keys of mote_watches.
-module(mote_state).

-export([all/0, replace/1, get/2, set/3]).

-include("mote_engine.hrl").

-spec all() -> map().
all() ->
    case mote_vm:local(?STATE) of
        [] -> #{};
        State -> State
    end.

%% Signals must have been held since the state was read.
-spec replace(map()) -> term().
replace(State) when map_size(State) =:= 0 -> mote_vm:set_local(?STATE, []);
replace(State) -> mote_vm:set_local(?STATE, State).

-spec get(term(), term()) -> term().
get(Key, Default) ->
    case mote_vm:local(?STATE) of
        #{Key := Value} -> Value;
        _ -> Default
    end.

%% Gives the value that there was. The default takes no memory.
-spec set(term(), term(), term()) -> term().
set(Key, Value, Default) ->
    WasHeld = mote_vm:hold_signals(true),
    Old = get(Key, Default),
    case Value of
        Default -> replace(maps:remove(Key, all()));
        _ -> replace((all())#{Key => Value})
    end,
    mote_vm:hold_signals(WasHeld),
    Old.
