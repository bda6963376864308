%% Pids and references to and from text. There are no ports.
-module(mote_identities).
-mote_provides(erlang).

-export([pid_to_list/1, list_to_pid/1, ref_to_list/1, list_to_ref/1, port_to_list/1]).

-compile({no_auto_import, [pid_to_list/1, list_to_pid/1, ref_to_list/1, list_to_ref/1]}).
-compile({no_auto_import, [port_to_list/1]}).

-include("mote_engine.hrl").

-spec pid_to_list(pid()) -> string().
pid_to_list(Pid) when is_pid(Pid) -> text(Pid);
pid_to_list(Other) -> error(badarg, [Other]).

-spec ref_to_list(reference()) -> string().
ref_to_list(Reference) when is_reference(Reference) -> text(Reference);
ref_to_list(Other) -> error(badarg, [Other]).

-spec port_to_list(term()) -> no_return().
port_to_list(Other) ->
    error(badarg, [Other]).

-spec text(pid() | reference()) -> string().
text(Term) ->
    binary_to_list(iolist_to_binary(mote_write:term(Term))).

-spec list_to_pid(string()) -> pid().
list_to_pid(Text) ->
    try
        "<0." ++ Rest = Text,
        {Place, Generation} = two_numbers(Rest),
        mote_vm:assemble({?PID_CLASS, Generation, Place})
    catch
        error:_ -> error(badarg, [Text])
    end.

-spec list_to_ref(string()) -> reference().
list_to_ref(Text) ->
    try
        "#Ref<0.0." ++ Rest = Text,
        {High, Low} = two_numbers(Rest),
        mote_vm:assemble({?REFERENCE_CLASS, High, Low, []})
    catch
        error:_ -> error(badarg, [Text])
    end.

-spec two_numbers(string()) -> {non_neg_integer(), non_neg_integer()}.
two_numbers(Text) when hd(Text) >= $0 ->
    {First, [$. | Rest]} = mote_digits:integer(Text, 10),
    true = hd(Rest) >= $0,
    {Second, ">"} = mote_digits:integer(Rest, 10),
    {First, Second}.
