%% Tuples. Each is made at its full size and then filled, before anything else can see it.
-module(mote_tuples).
-mote_provides(erlang).

-export([tuple_to_list/1, list_to_tuple/1, make_tuple/3]).
-export([append_element/2, insert_element/3, delete_element/2, is_record/2, is_record/3]).

-compile({no_auto_import, [tuple_to_list/1, list_to_tuple/1, is_record/2, is_record/3]}).

-spec tuple_to_list(tuple()) -> list().
tuple_to_list(Tuple) when is_tuple(Tuple) -> elements(Tuple, tuple_size(Tuple), []);
tuple_to_list(Other) -> error(badarg, [Other]).

-spec elements(tuple(), non_neg_integer(), list()) -> list().
elements(_, 0, List) -> List;
elements(Tuple, Index, List) -> elements(Tuple, Index - 1, [element(Index, Tuple) | List]).

-spec list_to_tuple(list()) -> tuple().
list_to_tuple(List) ->
    fill(List, 0, erlang:make_tuple(length(List), [])).

-spec fill(list(), non_neg_integer(), tuple()) -> tuple().
fill([Value | Rest], Index, Tuple) -> fill(Rest, Index + 1, mote_vm:overwrite(Tuple, Index, Value));
fill([], _, Tuple) -> Tuple.

-spec make_tuple(arity(), term(), [{pos_integer(), term()}]) -> tuple().
make_tuple(Size, Default, Values) ->
    case place(Values, erlang:make_tuple(Size, Default)) of
        false -> error(badarg, [Size, Default, Values]);
        Tuple -> Tuple
    end.

-spec place(term(), tuple()) -> tuple() | false.
place([{Index, Value} | Rest], Tuple) when is_integer(Index), Index > 0, Index =< size(Tuple) ->
    place(Rest, mote_vm:overwrite(Tuple, Index - 1, Value));
place(Rest, Tuple) ->
    Rest =:= [] andalso Tuple.

-spec append_element(tuple(), term()) -> tuple().
append_element(Tuple, Value) when is_tuple(Tuple) ->
    insert_element(tuple_size(Tuple) + 1, Tuple, Value);
append_element(Other, Value) ->
    error(badarg, [Other, Value]).

-spec insert_element(pos_integer(), tuple(), term()) -> tuple().
insert_element(Index, Tuple, Value) when
    is_integer(Index), Index > 0, Index =< tuple_size(Tuple) + 1
->
    Front = copy(Tuple, 1, Index - 1, 0, erlang:make_tuple(tuple_size(Tuple) + 1, Value)),
    copy(Tuple, Index, tuple_size(Tuple), Index, Front);
insert_element(Index, Tuple, Value) ->
    error(badarg, [Index, Tuple, Value]).

-spec delete_element(pos_integer(), tuple()) -> tuple().
delete_element(Index, Tuple) when is_integer(Index), Index > 0, Index =< tuple_size(Tuple) ->
    Front = copy(Tuple, 1, Index - 1, 0, erlang:make_tuple(tuple_size(Tuple) - 1, [])),
    copy(Tuple, Index + 1, tuple_size(Tuple), Index - 1, Front);
delete_element(Index, Tuple) ->
    error(badarg, [Index, Tuple]).

%% Copies the elements from `First` to `Last` to the places after `Filled`.
-spec copy(tuple(), pos_integer(), non_neg_integer(), non_neg_integer(), tuple()) -> tuple().
copy(_, First, Last, _, To) when First > Last ->
    To;
copy(From, First, Last, Filled, To) ->
    copy(From, First + 1, Last, Filled + 1, mote_vm:overwrite(To, Filled, element(First, From))).

-spec is_record(term(), atom()) -> boolean().
is_record(Term, Tag) when is_atom(Tag), element(1, Term) =:= Tag -> true;
is_record(_, Tag) when is_atom(Tag) -> false;
is_record(Term, Tag) -> error(badarg, [Term, Tag]).

-spec is_record(term(), atom(), arity() | atom()) -> boolean().
is_record(Term, Tag, Size) when is_atom(Tag), is_integer(Size) ->
    is_record(Term, Tag) andalso tuple_size(Term) =:= Size;
%% This form asks for a native record, and no term here is one.
is_record(_, Module, Name) when ?OTP_RELEASE >= 29, is_atom(Module), is_atom(Name) ->
    false;
is_record(Term, Tag, Size) ->
    error(badarg, [Term, Tag, Size]).
