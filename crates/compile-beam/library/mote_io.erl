%% Output without an I/O server. A device that is a process gets OTP's I/O protocol.
-module(mote_io).
-mote_replaces(io).

-export([format/1, format/2, format/3, fwrite/1, fwrite/2, fwrite/3, put_chars/1, put_chars/2]).
-export([nl/0, nl/1, write/1, write/2, printable_range/0, getopts/0, getopts/1]).
-export([setopts/1, setopts/2, columns/0, columns/1, rows/0, rows/1]).
-export([get_line/1, get_line/2, get_chars/2, get_chars/3, request/1, request/2]).

-type device() :: atom() | pid().

-spec format(io:format()) -> ok.
format(Format) ->
    format(Format, []).

-spec format(io:format(), [term()]) -> ok.
format(Format, Arguments) ->
    format(standard_io, Format, Arguments).

-spec format(device(), io:format(), [term()]) -> ok.
format(Device, Format, Arguments) ->
    try io_lib:format(Format, Arguments) of
        Chars -> put_chars(Device, Chars)
    catch
        error:_ -> error(badarg, [Device, Format, Arguments])
    end.

-spec fwrite(io:format()) -> ok.
fwrite(Format) ->
    format(Format).

-spec fwrite(io:format(), [term()]) -> ok.
fwrite(Format, Arguments) ->
    format(Format, Arguments).

-spec fwrite(device(), io:format(), [term()]) -> ok.
fwrite(Device, Format, Arguments) ->
    format(Device, Format, Arguments).

-spec put_chars(unicode:chardata()) -> ok.
put_chars(Chars) ->
    put_chars(standard_io, Chars).

-spec put_chars(device(), unicode:chardata()) -> ok.
put_chars(Device, Chars) ->
    case {destination(Device), unicode:characters_to_binary(Chars)} of
        {Stream, <<_/binary>> = Text} when Stream =:= standard_io; Stream =:= standard_error ->
            mote_console:write(Stream, Text);
        {Server, <<_/binary>> = Text} ->
            case call(Server, {put_chars, unicode, Text}) of
                {error, terminated} -> error(terminated, [Device, Chars]);
                {error, _} -> error(badarg, [Device, Chars]);
                Reply -> Reply
            end;
        _ ->
            error(badarg, [Device, Chars])
    end.

-spec nl() -> ok.
nl() ->
    nl(standard_io).

-spec nl(device()) -> ok.
nl(Device) ->
    put_chars(Device, "\n").

-spec write(term()) -> ok.
write(Term) ->
    write(standard_io, Term).

-spec write(device(), term()) -> ok.
write(Device, Term) ->
    put_chars(Device, iolist_to_binary(mote_write:term(Term))).

-spec printable_range() -> latin1.
printable_range() ->
    latin1.

-spec getopts() -> list().
getopts() ->
    getopts(standard_io).

-spec getopts(device()) -> list() | {error, term()}.
getopts(Device) ->
    request(Device, getopts).

-spec setopts(list()) -> ok | {error, term()}.
setopts(Options) ->
    setopts(standard_io, Options).

-spec setopts(device(), list()) -> ok | {error, term()}.
setopts(Device, Options) ->
    request(Device, {setopts, Options}).

-spec columns() -> {ok, pos_integer()} | {error, enotsup}.
columns() ->
    columns(standard_io).

-spec columns(device()) -> {ok, pos_integer()} | {error, enotsup}.
columns(Device) ->
    geometry(Device, columns).

-spec rows() -> {ok, pos_integer()} | {error, enotsup}.
rows() ->
    rows(standard_io).

-spec rows(device()) -> {ok, pos_integer()} | {error, enotsup}.
rows(Device) ->
    geometry(Device, rows).

-spec geometry(device(), columns | rows) -> {ok, pos_integer()} | {error, enotsup}.
geometry(Device, Side) ->
    case request(Device, {get_geometry, Side}) of
        Count when is_integer(Count), Count > 0 -> {ok, Count};
        _ -> {error, enotsup}
    end.

-spec get_line(term()) -> term().
get_line(Prompt) ->
    get_line(standard_io, Prompt).

-spec get_line(device(), term()) -> term().
get_line(Device, Prompt) ->
    request(Device, {get_line, unicode, Prompt}).

-spec get_chars(term(), non_neg_integer()) -> term().
get_chars(Prompt, Count) ->
    get_chars(standard_io, Prompt, Count).

-spec get_chars(device(), term(), non_neg_integer()) -> term().
get_chars(Device, Prompt, Count) ->
    request(Device, {get_chars, unicode, Prompt, Count}).

-spec request(term()) -> term().
request(Request) ->
    request(standard_io, Request).

-spec request(device(), term()) -> term().
request(Device, Request) ->
    case destination(Device) of
        Stream when Stream =:= standard_io; Stream =:= standard_error ->
            mote_terminal:answer(Stream, Request);
        Server ->
            call(Server, Request)
    end.

-spec destination(term()) -> term().
destination(standard_io) -> mote_state:get(group_leader, standard_io);
destination(user) -> standard_io;
destination(standard_error) -> standard_error;
destination(Name) when is_atom(Name) -> mote_vm:whereis(Name);
destination(Other) -> Other.

-spec call(term(), term()) -> term().
call(Server, Request) when is_pid(Server) ->
    Tag = mote_vm:reference([]),
    mote_watches:add(Tag, Server, {'DOWN', Server, none}),
    Server ! {io_request, self(), Tag, Request},
    receive
        {io_reply, Tag, Reply} ->
            demonitor(Tag, [flush]),
            Reply;
        {'DOWN', Tag, _, _, _} ->
            {error, terminated}
    end;
call(_, _) ->
    {error, arguments}.
