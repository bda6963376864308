%% Raising with a given trace, and the functions that raise, for when they are called as funs.
-module(mote_raising).
-mote_provides(erlang).

-export([raise/3, error/1, error/2, error/3, exit/1, throw/1, nif_error/1, nif_error/2]).

-compile({no_auto_import, [error/1, error/2, error/3, exit/1, throw/1]}).

-define(DEPTH, 8).

-spec raise(term(), term(), term()) -> badarg.
raise(Class, Reason, Trace) ->
    try frames(Trace, ?DEPTH) of
        Frames -> mote_errors:reraise(Class, Reason, {Class, Frames})
    catch
        error:_ -> badarg
    end.

%% All are checked, and so many are kept.
-spec frames(list(), integer()) -> erlang:stacktrace().
frames([], _) ->
    [];
frames([Frame | Rest], Room) when Room > 0 ->
    [frame(Frame) | frames(Rest, Room - 1)];
frames([Frame | Rest], Room) ->
    _ = frame(Frame),
    frames(Rest, Room).

-spec frame(tuple()) -> tuple().
frame({Module, Name, _, Place} = Frame) when is_atom(Module), is_atom(Name), is_list(Place) ->
    Frame;
frame({Module, Name, Arguments}) when is_atom(Module), is_atom(Name) ->
    {Module, Name, Arguments, []};
frame({Fun, _, Place} = Frame) when is_function(Fun), is_list(Place) ->
    Frame;
frame({Fun, Arguments}) when is_function(Fun) ->
    {Fun, Arguments, []}.

-spec error(term()) -> no_return().
error(Reason) ->
    as_caller(error, Reason, none).

-spec error(term(), list() | none) -> no_return().
error(Reason, Arguments) ->
    as_caller(error, Reason, Arguments).

-spec error(term(), list() | none, list()) -> no_return().
error(Reason, Arguments, _) ->
    as_caller(error, Reason, Arguments).

-spec exit(term()) -> no_return().
exit(Reason) ->
    as_caller(exit, Reason, none).

-spec throw(term()) -> no_return().
throw(Value) ->
    as_caller(throw, Value, none).

-spec nif_error(term()) -> no_return().
nif_error(Reason) ->
    as_caller(error, Reason, none).

-spec nif_error(term(), list()) -> no_return().
nif_error(Reason, Arguments) ->
    as_caller(error, Reason, Arguments).

%% The trace starts at the function that called into this module.
-spec as_caller(error | exit | throw, term(), term()) -> no_return().
as_caller(Class, Reason, Arguments) ->
    mote_vm:reraise(Class, Reason, {Class, with_arguments(callers(), Arguments)}).

-spec callers() -> erlang:stacktrace().
callers() ->
    try
        erlang:error(here)
    catch
        error:here:Trace -> tl(tl(Trace))
    end.

-spec with_arguments(erlang:stacktrace(), term()) -> erlang:stacktrace().
with_arguments([First | Rest], Arguments) when is_list(Arguments) ->
    [setelement(3, First, Arguments) | Rest];
with_arguments(Trace, _) ->
    Trace.
