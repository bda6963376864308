%% Atoms to and from text.
-module(mote_atoms).
-mote_provides(erlang).

-export([atom_to_list/1, atom_to_binary/1, atom_to_binary/2]).
-export([list_to_atom/1, binary_to_atom/1, binary_to_atom/2]).
-export([list_to_existing_atom/1, binary_to_existing_atom/1, binary_to_existing_atom/2]).

-compile({no_auto_import, [atom_to_list/1, atom_to_binary/1, atom_to_binary/2]}).
-compile({no_auto_import, [list_to_atom/1, binary_to_atom/1, binary_to_atom/2]}).
-compile({no_auto_import, [list_to_existing_atom/1]}).
-compile({no_auto_import, [binary_to_existing_atom/1, binary_to_existing_atom/2]}).

-define(MOST_CHARACTERS, 255).
-define(IS_UTF8(Encoding), (Encoding =:= utf8 orelse Encoding =:= unicode)).

-type encoding() :: latin1 | unicode | utf8.

-spec atom_to_list(atom()) -> string().
atom_to_list(Atom) when is_atom(Atom) -> [Char || <<Char/utf8>> <= mote_vm:atom_text(Atom)];
atom_to_list(Other) -> error(badarg, [Other]).

-spec atom_to_binary(atom()) -> binary().
atom_to_binary(Atom) when is_atom(Atom) -> mote_vm:atom_text(Atom);
atom_to_binary(Other) -> error(badarg, [Other]).

-spec atom_to_binary(atom(), encoding()) -> binary().
atom_to_binary(Atom, Encoding) when is_atom(Atom), ?IS_UTF8(Encoding) -> mote_vm:atom_text(Atom);
atom_to_binary(Atom, latin1) when is_atom(Atom) -> list_to_binary(atom_to_list(Atom));
atom_to_binary(Atom, Encoding) -> error(badarg, [Atom, Encoding]).

-spec list_to_atom(string()) -> atom().
list_to_atom(Chars) ->
    case from_list(Chars, <<>>, 0) of
        {ok, Atom} -> mote_known_atoms:add(Atom);
        Reason -> error(Reason, [Chars])
    end.

-spec binary_to_atom(binary()) -> atom().
binary_to_atom(Text) ->
    binary_to_atom(Text, utf8).

-spec binary_to_atom(binary(), encoding()) -> atom().
binary_to_atom(Text, Encoding) ->
    case from_binary(Text, Encoding) of
        {ok, Atom} -> mote_known_atoms:add(Atom);
        Reason -> error(Reason, [Text, Encoding])
    end.

-spec list_to_existing_atom(string()) -> atom().
list_to_existing_atom(Chars) ->
    case existing(from_list(Chars, <<>>, 0)) of
        {ok, Atom} -> Atom;
        Reason -> error(Reason, [Chars])
    end.

-spec binary_to_existing_atom(binary()) -> atom().
binary_to_existing_atom(Text) ->
    binary_to_existing_atom(Text, utf8).

-spec binary_to_existing_atom(binary(), encoding()) -> atom().
binary_to_existing_atom(Text, Encoding) ->
    case existing(from_binary(Text, Encoding)) of
        {ok, Atom} -> Atom;
        _ -> error(badarg, [Text, Encoding])
    end.

-type outcome() :: {ok, atom()} | badarg | system_limit.

-spec existing(outcome()) -> outcome().
existing({ok, Atom} = Found) ->
    case mote_known_atoms:exists(Atom) of
        true -> Found;
        false -> badarg
    end;
existing(_) ->
    badarg.

-spec from_list(term(), binary(), non_neg_integer()) -> outcome().
from_list([], Text, _) ->
    {ok, mote_vm:atom(Text)};
from_list([_ | _], _, ?MOST_CHARACTERS) ->
    system_limit;
from_list([Char | Rest], Text, Count) when is_binary(<<Char/utf8>>) ->
    from_list(Rest, <<Text/binary, Char/utf8>>, Count + 1);
from_list(_, _, _) ->
    badarg.

-spec from_binary(term(), term()) -> outcome().
from_binary(Text, latin1) when is_binary(Text), byte_size(Text) > ?MOST_CHARACTERS -> system_limit;
from_binary(Text, latin1) when is_binary(Text) -> from_list(binary_to_list(Text), <<>>, 0);
from_binary(Text, Encoding) when is_binary(Text), ?IS_UTF8(Encoding) -> from_utf8(Text, Text, 0);
from_binary(_, _) -> badarg.

-spec from_utf8(binary(), binary(), non_neg_integer()) -> outcome().
from_utf8(<<_/utf8, Rest/binary>>, Text, Count) -> from_utf8(Rest, Text, Count + 1);
from_utf8(<<>>, Text, Count) when Count =< ?MOST_CHARACTERS -> {ok, mote_vm:atom(Text)};
from_utf8(<<>>, _, _) -> system_limit;
from_utf8(_, _, _) -> badarg.
