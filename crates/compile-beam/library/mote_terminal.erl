%% The I/O protocol over the console. There is no input.
%%
%% `io` calls it directly. It is a process only for a program that asks for its group leader.
-module(mote_terminal).

-export([pid/0, answer/2]).

-type stream() :: standard_io | standard_error.

-spec pid() -> pid().
pid() ->
    mote_services:find(?MODULE, fun serve/0).

-spec serve() -> no_return().
serve() ->
    receive
        {io_request, From, Tag, Request} when is_pid(From) ->
            From ! {io_reply, Tag, answer(standard_io, Request)};
        _ ->
            ignored
    end,
    serve().

-spec put_chars(stream(), unicode:chardata()) -> ok.
put_chars(Stream, Chars) ->
    <<_/binary>> = Text = unicode:characters_to_binary(Chars),
    mote_console:write(Stream, Text).

-spec answer(stream(), term()) -> term().
answer(Stream, Request) ->
    try
        perform(Stream, Request)
    catch
        error:_ -> {error, request}
    end.

-spec perform(stream(), term()) -> term().
perform(Stream, {put_chars, unicode, Chars}) ->
    put_chars(Stream, Chars);
perform(Stream, {put_chars, latin1, Bytes}) ->
    put_chars(Stream, binary_to_list(iolist_to_binary(Bytes)));
perform(Stream, {put_chars, Encoding, Module, Name, Arguments}) ->
    perform(Stream, {put_chars, Encoding, apply(Module, Name, Arguments)});
perform(Stream, {requests, Requests}) ->
    lists:foldl(
        fun
            (_, {error, _} = Failed) -> Failed;
            (Request, _) -> perform(Stream, Request)
        end,
        ok,
        Requests
    );
perform(_, getopts) ->
    [{binary, false}, {encoding, unicode}];
perform(_, {setopts, Options}) ->
    case [Encoding || {encoding, Encoding} <- Options, Encoding =/= unicode, Encoding =/= utf8] of
        [] -> ok;
        _ -> {error, enotsup}
    end;
perform(_, {get_geometry, _}) ->
    {error, enotsup};
perform(_, Read) when
    element(1, Read) =:= get_line; element(1, Read) =:= get_chars; element(1, Read) =:= get_until
->
    eof.
