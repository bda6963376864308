%% Which atoms exist. Those made at run time are in no table, so they are remembered here, but only
%% in a program that can ask.
-module(mote_known_atoms).

-export([add/1, exists/1]).

-spec add(atom()) -> atom().
add(Atom) ->
    case mote_link:is_linked(mote_known_atoms, exists, 1) andalso not mote_vm:is_pooled(Atom) of
        true -> mote_shared:call(fun(_, State) -> {Atom, State#{{atom, Atom} => []}} end);
        false -> Atom
    end.

-spec exists(atom()) -> boolean().
exists(Atom) ->
    mote_vm:is_pooled(Atom) orelse
        mote_shared:call(fun(_, State) -> {is_map_key({atom, Atom}, State), State} end).
