%% Raising with a given trace.
-module(mote_raising).
-mote_provides(erlang).

-export([raise/3]).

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
