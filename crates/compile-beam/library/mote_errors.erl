%% Stack traces, and what `catch` and raising again are lowered to.
%%
%% A raw trace is the engine's `{Class, Places, Arguments}`, or `{Class, Trace}` for one that the
%% program has given to `erlang:raise/3`.
-module(mote_errors).

-export([caught/3, trace/1, reraise/2, reraise/3, describe/1, show/1]).

-spec caught(error | exit | throw, term(), tuple()) -> term().
caught(throw, Value, _) -> Value;
caught(exit, Reason, _) -> {'EXIT', Reason};
caught(error, Reason, Raw) -> {'EXIT', {Reason, trace(Raw)}}.

-spec reraise(tuple(), term()) -> no_return().
reraise(Raw, Reason) ->
    mote_vm:reraise(element(1, Raw), Reason, Raw).

-spec reraise(term(), term(), tuple()) -> badarg.
reraise(Class, Reason, Raw) when Class =:= error; Class =:= exit; Class =:= throw ->
    mote_vm:reraise(Class, Reason, setelement(1, Raw, Class));
reraise(_, _, _) ->
    badarg.

-spec trace(tuple()) -> erlang:stacktrace().
trace({_, Trace}) ->
    Trace;
trace({_, Places, {Callee, Arguments}}) ->
    {_, Module, Name, _, _} = mote_vm:parts(Callee),
    [{Module, Name, Arguments, []} | frames(Places, none)];
trace({_, Places, Arguments}) ->
    frames(Places, Arguments).

-spec frames([term()], term()) -> erlang:stacktrace().
frames([], _) ->
    [];
frames([Place | Places], Arguments) ->
    {Function, File, Line} = mote_vm:locate(Place),
    Location =
        case File of
            undefined -> [];
            _ -> [{file, [Char || <<Char/utf8>> <= File]}, {line, Line}]
        end,
    case mote_vm:function(Function) of
        {mote_process, _, _} ->
            [];
        {erlang, apply, _} when Arguments =:= none ->
            frames(Places, none);
        {mote_signals, send, _} ->
            frames(Places, none);
        {Module, Name, Arity} when not is_list(Arguments) ->
            [{Module, Name, Arity, Location} | frames(Places, none)];
        {Module, Name, _} ->
            [{Module, Name, Arguments, Location} | frames(Places, none)]
    end.

%% A line for each call, in UTF-8.
-spec describe(erlang:stacktrace()) -> iodata().
describe(Trace) ->
    [["in ", call(Frame), place(element(tuple_size(Frame), Frame)), $\n] || Frame <- Trace].

-spec call(tuple()) -> iodata().
call({Module, Name, Arguments, _}) ->
    [mote_write:term(Module), $:, mote_write:term(Name) | arguments(Arguments)];
call({Fun, Arguments, _}) ->
    [mote_write:term(Fun) | arguments(Arguments)].

-spec arguments(arity() | list()) -> iodata().
arguments(Arguments) when is_list(Arguments) ->
    [$(, listed(Arguments), $)];
arguments(Arity) ->
    [$/ | mote_write:term(Arity)].

-spec listed(list()) -> iodata().
listed([First | [_ | _] = Rest]) -> [show(First), $, | listed(Rest)];
listed([Last | _]) -> show(Last);
listed([]) -> [].

%% A term on one line, with its strings as text if the program has the code for that anyway.
-spec show(term()) -> iodata().
show(Term) ->
    case mote_link:is_linked(io_lib, format, 2) of
        true -> [<<Char/utf8>> || Char <- lists:flatten(io_lib:format("~0tp", [Term]))];
        false -> mote_write:term(Term)
    end.

-spec place(term()) -> iodata().
place([{file, File}, {line, Line} | _]) ->
    [" (", [<<Char/utf8>> || Char <- File], $:, mote_write:term(Line), $)];
place(_) ->
    [].
