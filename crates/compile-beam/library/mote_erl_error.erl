%% An exception in words. OTP's own would bring Erlang's parser and pretty-printer with it.
-module(mote_erl_error).
-mote_replaces(erl_error).

-export([format_exception/3, format_exception/4, format_exception/8]).

-spec format_exception(atom(), term(), erlang:stacktrace()) -> unicode:chardata().
format_exception(Class, Reason, Trace) ->
    [heading(Class, Reason), $\n | lines(Trace, "  ")].

-spec format_exception(atom(), term(), erlang:stacktrace(), map()) -> unicode:chardata().
format_exception(Class, Reason, Trace, _) ->
    format_exception(Class, Reason, Trace).

%% As proc_lib calls it, which ends the last line itself.
-spec format_exception(_, atom(), term(), erlang:stacktrace(), _, _, _, _) ->
    unicode:chardata().
format_exception(_, Class, Reason, Trace, _, _, _, _) ->
    Text = iolist_to_binary([heading(Class, Reason), $\n | lines(Trace, "      ")]),
    [binary_part(Text, 0, byte_size(Text) - 1)].

-spec heading(atom(), term()) -> binary().
heading(Class, Reason) ->
    unicode:characters_to_binary(io_lib:format("exception ~w: ~tp", [Class, Reason])).

-spec lines(erlang:stacktrace(), string()) -> [binary()].
lines(Trace, Indent) ->
    [iolist_to_binary([Indent | Line]) || Line <- mote_errors:describe(Trace)].
