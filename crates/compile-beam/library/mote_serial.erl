%% Serial ports. See docs/hardware.md.
-module(mote_serial).

-export([open/1, read/1, write/2, flush/2, set/2, get/1, close/1]).
-export([news/2]).
-export_type([serial/0]).
-compile({no_auto_import, [get/1]}).

-include("mote_device.hrl").

-type serial() :: {mote_serial, non_neg_integer()}.

%% Its one flag.
-define(IS_ACTIVE, 0).

-spec open(map()) -> {ok, serial()} | mote_device:error().
open(Options) ->
    %% In the order of the settings.
    Lines = [
        'receive', transmit, data_terminal_ready, request_to_send, clear_to_send, data_set_ready
    ],
    mote_device:known([baud, port, flow_control, active | Lines], Options),
    Settings = list_to_tuple([
        ?SERIAL,
        mote_device:integer(baud, Options, 1, 1000000000),
        mote_device:choice(flow_control, Options, [none, hardware])
        | [mote_device:optional_pin(Line, Options) || Line <- Lines]
    ]),
    Flags = mote_device:choice(active, Options, [true, false]),
    Serial = {?MODULE, mote_device:port(Options)},
    Opened = mote_device:open(Serial, Settings, Flags),
    %% There will be no news of what came before.
    _ = Opened =:= {ok, Serial} andalso mote_device:remind(Serial),
    Opened.

%% Gives what has come, up to 1,024 bytes, without waiting.
-spec read(serial()) -> {ok, binary()} | mote_device:error().
read({?MODULE, _} = Serial) ->
    case mote_device:query(Serial, ?QUERY_READABLE) of
        {ok, 0} ->
            {ok, <<>>};
        {ok, Count} ->
            mote_device:transfer(Serial, <<>>, <<0:(min(Count, ?MOST_TRANSFER))/unit:8>>);
        Error ->
            Error
    end.

%% Returns once all of it is in the port's queue.
-spec write(serial(), iodata()) -> ok | mote_device:error().
write({?MODULE, _} = Serial, Data) -> write_rest(Serial, iolist_to_binary(Data)).

-spec write_rest(serial(), binary()) -> ok | mote_device:error().
write_rest(Serial, Bytes) ->
    case mote_device:query(Serial, ?QUERY_WRITABLE) of
        {ok, _} when Bytes =:= <<>> ->
            ok;
        {ok, 0} ->
            receive
            after 1 -> write_rest(Serial, Bytes)
            end;
        {ok, Room} ->
            Count = min(min(Room, ?MOST_TRANSFER), byte_size(Bytes)),
            <<Now:Count/binary, Later/binary>> = Bytes,
            case mote_device:transfer(Serial, Now, <<>>) of
                {ok, _} -> write_rest(Serial, Later);
                Error -> Error
            end;
        Error ->
            Error
    end.

%% Discards what is queued.
-spec flush(serial(), input | output) -> ok | mote_device:error().
flush({?MODULE, _} = Serial, input) -> mote_device:command(Serial, ?COMMAND_DISCARD_INPUT, 0);
flush({?MODULE, _} = Serial, output) -> mote_device:command(Serial, ?COMMAND_DISCARD_OUTPUT, 0).

-spec set(serial(), #{atom() => boolean()}) -> ok | mote_device:error().
set({?MODULE, _} = Serial, Lines) ->
    Commands = #{
        data_terminal_ready => ?COMMAND_DATA_TERMINAL_READY,
        request_to_send => ?COMMAND_REQUEST_TO_SEND,
        break => ?COMMAND_BREAK
    },
    mote_device:known(maps:keys(Commands), Lines),
    Set = fun
        (Line, _, ok) ->
            mote_device:command(Serial, map_get(Line, Commands), mote_device:flag(Line, Lines));
        (_, _, Error) ->
            Error
    end,
    maps:fold(Set, ok, Lines).

-spec get(serial()) -> {ok, #{atom() => boolean()}} | mote_device:error().
get({?MODULE, _} = Serial) ->
    ClearToSend = mote_device:query(Serial, ?QUERY_CLEAR_TO_SEND),
    case {ClearToSend, mote_device:query(Serial, ?QUERY_DATA_SET_READY)} of
        {{ok, Clear}, {ok, Set}} -> {ok, #{clear_to_send => Clear > 0, data_set_ready => Set > 0}};
        {{ok, _}, Error} -> Error;
        {Error, _} -> Error
    end.

-spec close(serial()) -> ok.
close({?MODULE, _} = Serial) -> mote_device:close(Serial).

%% For mote_device.
-spec news(serial(), non_neg_integer()) -> term().
news(Serial, ?IS_ACTIVE) ->
    case read(Serial) of
        {ok, <<>>} ->
            ok;
        {ok, Bytes} ->
            mote_vm:enqueue({?MODULE, Serial, Bytes}),
            news(Serial, ?IS_ACTIVE);
        {error, Reason} ->
            mote_vm:enqueue({mote_error, Serial, Reason})
    end;
news(_Serial, _Flags) ->
    ok.
