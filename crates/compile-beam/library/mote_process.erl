%% The life of a process, from its first call to telling its links and monitors why it has ended.
-module(mote_process).

-export([main/0, run/1, finish/2, text/1]).

-include("mote_kernel.hrl").

%% The most bytes of a reason that the kernel keeps.
-define(LONGEST_TEXT, 200).

-spec main() -> no_return().
main() ->
    try mote_link:start() of
        Result ->
            mote_vm:prints_result() andalso
                mote_console:write(standard_io, [mote_write:term(Result), $\n]),
            finish(normal, ?NORMAL)
    catch
        exit:Reason -> finish(Reason, ?EXITED);
        Class:Reason:Trace -> crash(Class, Reason, Trace)
    end.

%% A fun that is too large to copy without a pause comes as the first message.
-spec run(function() | []) -> no_return().
run([]) ->
    receive
        Fun -> run(Fun)
    end;
run(Fun) ->
    try Fun() of
        _ ->
            mote_vm:finish(),
            finish(normal, ?NORMAL)
    catch
        exit:Reason -> finish(Reason, ?EXITED);
        Class:Reason:Trace -> crash(Class, Reason, Trace)
    end.

-spec crash(error | throw, term(), erlang:stacktrace()) -> no_return().
crash(throw, Value, Trace) ->
    crash(error, {nocatch, Value}, Trace);
crash(error, Reason, Trace) ->
    mote_vm:hold_signals(true),
    Heading = ["Uncaught error in process ", mote_write:term(self()), ": "],
    Text = mote_errors:show(Reason),
    Calls = [["  " | Line] || Line <- mote_errors:describe(Trace)],
    mote_console:write(standard_error, [Heading, Text, $\n | Calls]),
    leave({Reason, Trace}, ?UNCAUGHT, shorten(Text)).

%% Ends the caller. The failure is what the kernel is told, unless the reason is `normal`.
-spec finish(term(), non_neg_integer()) -> no_return().
finish(Reason, Failure) ->
    mote_vm:hold_signals(true),
    if
        Reason =:= normal -> leave(Reason, ?NORMAL, <<>>);
        is_atom(Reason) -> leave(Reason, Failure, shorten(mote_vm:atom_text(Reason)));
        true -> leave(Reason, Failure, text_if_kept(Reason))
    end.

%% The kernel reports only the reasons of an app's first process and of its last.
-spec text_if_kept(term()) -> binary().
text_if_kept(Reason) ->
    IsLast = (mote_vm:statistics())#statistics.processes =:= 1,
    case IsLast orelse (mote_vm:details(self()))#details.is_first of
        true -> text(Reason);
        false -> <<>>
    end.

%% A reason, as the kernel keeps it.
-spec text(term()) -> binary().
text(Reason) ->
    shorten(mote_write:term(Reason)).

-spec shorten(iodata()) -> binary().
shorten(Text) ->
    case iolist_to_binary(Text) of
        <<Start:?LONGEST_TEXT/binary, _/binary>> -> Start;
        Short -> Short
    end.

-spec leave(term(), non_neg_integer(), binary()) -> no_return().
leave(Reason, Failure, Text) ->
    mote_vm:leave(),
    tell({linked, self(), Reason}, {monitored, self(), Reason}, Failure, Text).

-spec tell(tuple(), tuple(), non_neg_integer(), binary()) -> no_return().
tell(ToLinks, ToMonitors, Failure, Text) ->
    mote_vm:farewell(true, ToLinks, Failure, Text),
    mote_vm:farewell(false, ToMonitors, Failure, Text),
    tell(ToLinks, ToMonitors, Failure, Text).
