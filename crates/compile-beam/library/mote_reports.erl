%% Log events as text on the error stream.
-module(mote_reports).

-export([write/3]).

-define(CONFIG, #{depth => unlimited, chars_limit => unlimited, single_line => false}).

%% The message is a report, a string, or a format with its arguments.
-spec write(logger:level(), term(), map()) -> ok.
write(Level, Message, Metadata) ->
    Text =
        case mote_link:has_reports() of
            true -> [$=, title(Level, Metadata), "====\n" | whole_line(body(Message, Metadata))];
            false -> [mote_write:term(Level), ": ", summary(Message), $\n]
        end,
    mote_console:write(standard_error, Text).

-spec title(logger:level(), map()) -> iodata().
title(_, #{logger_formatter := #{title := Title}}) -> Title;
title(Level, _) -> [[Letter - ($a - $A) || <<Letter>> <= mote_vm:atom_text(Level)], " REPORT"].

-spec whole_line(binary()) -> iodata().
whole_line(Text) when binary_part(Text, byte_size(Text), -1) =:= <<"\n">> -> [Text, $\n];
whole_line(Text) -> [Text, "\n\n"].

-spec body(term(), map()) -> binary().
body(Message, Metadata) ->
    try
        <<_/binary>> = unicode:characters_to_binary(format(Message, Metadata))
    catch
        _:_ -> iolist_to_binary(["Cannot format ", mote_write:term(Message)])
    end.

-spec format(term(), map()) -> unicode:chardata().
format({Format, Arguments}, _) ->
    io_lib:format(Format, Arguments);
format(Text, _) when is_binary(Text); Text =:= []; not is_tuple(hd(Text)) ->
    Text;
format(Report, #{report_cb := Callback}) when is_function(Callback, 1) ->
    format(Callback(Report), #{});
format(Report, #{report_cb := Callback}) when is_function(Callback, 2) ->
    Callback(Report, ?CONFIG);
format(Report, _) when is_map(Report) ->
    format(maps:to_list(Report), #{});
format(Report, _) ->
    [io_lib:format("    ~tp: ~tp~n", [Key, Value]) || {Key, Value} <- Report].

%% Of a behaviour's report, only what happened, to whom, and why.
-spec summary(term()) -> iodata().
summary(#{label := Label, name := Name, reason := Reason}) ->
    readable({Label, Name, Reason});
summary(#{label := {proc_lib, crash} = Label, report := [Own | _]}) ->
    [{Class, Reason, _}] = [Error || {error_info, Error} <- Own],
    readable({Label, self(), {Class, Reason}});
summary(#{label := Label, report := [{supervisor, Name} | Rest]}) ->
    readable({Label, Name, [Reason || {reason, Reason} <- Rest]});
summary({Format, Arguments}) ->
    [summary(Format), $\s | readable(Arguments)];
summary(Message) ->
    try unicode:characters_to_binary(Message) of
        <<_/binary>> = Text -> Text;
        _ -> readable(Message)
    catch
        error:_ -> readable(Message)
    end.

%% As `~w` prints it, but for strings of plain ASCII, such as the files in a stack trace.
-spec readable(term()) -> iodata().
readable(Tuple) when is_tuple(Tuple) ->
    [${, elements(tuple_to_list(Tuple)), $}];
readable(List) when length(List) > 0 ->
    case lists:all(fun is_plain/1, List) of
        true -> [$", List, $"];
        false -> [$[, elements(List), $]]
    end;
readable(Term) ->
    mote_write:term(Term).

-spec elements(list()) -> iodata().
elements(Terms) ->
    lists:join($,, [readable(Term) || Term <- Terms]).

-spec is_plain(term()) -> boolean().
is_plain(Char) when Char =:= $"; Char =:= $\\ -> false;
is_plain(Char) -> is_integer(Char) andalso Char >= $\s andalso Char =< $~.
