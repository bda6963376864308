%% Which atoms exist. Those made at run time are in no table, so they are remembered here, but only
%% in a program that can ask.
-module(mote_known_atoms).

-export([add/1, exists/1]).

-spec add(atom()) -> atom().
add(Atom) ->
    Atom.

-spec exists(atom()) -> boolean().
exists(Atom) ->
    mote_vm:is_pooled(Atom).
