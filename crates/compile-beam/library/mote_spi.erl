%% One chip on an SPI bus. With a select pin, each call is one transaction. See docs/hardware.md.
-module(mote_spi).

-export([open/1, read/2, write/2, write_read/3, transfer/2, close/1]).
-export_type([chip/0]).

-include("mote_device.hrl").

-type chip() :: {mote_spi, non_neg_integer()}.

-spec open(map()) -> {ok, chip()} | mote_device:error().
open(Options) when is_map_key(in, Options); is_map_key(out, Options) ->
    mote_device:known([clock, hz, in, out, select, active, mode, port], Options),
    Number = mote_device:port(Options) + mote_device:optional_pin(select, Options),
    Settings = {
        ?SPI,
        mote_device:integer(hz, Options, 1, 1000000000),
        mote_device:pin(clock, Options),
        mote_device:optional_pin(in, Options),
        mote_device:optional_pin(out, Options),
        mote_device:integer(mode, Options, 0, 3, 0),
        mote_device:integer(active, Options, 0, 1, 0)
    },
    mote_device:open({?MODULE, Number}, Settings, 0);
open(#{}) ->
    error({missing_option, out}).

%% It sends zeros meanwhile.
-spec read(chip(), non_neg_integer()) -> {ok, binary()} | mote_device:error().
read(Chip, Count) -> write_read(Chip, <<>>, Count).

-spec write(chip(), iodata()) -> ok | mote_device:error().
write(Chip, Data) ->
    case write_read(Chip, Data, 0) of
        {ok, _} -> ok;
        Error -> Error
    end.

-spec write_read(chip(), iodata(), non_neg_integer()) -> {ok, binary()} | mote_device:error().
write_read(Chip, Data, Count) -> move(Chip, iolist_to_binary(Data), <<0:Count/unit:8>>, <<>>).

%% Gives what came in while the data went out.
-spec transfer(chip(), iodata()) -> {ok, binary()} | mote_device:error().
transfer(Chip, Data) -> move(Chip, <<>>, iolist_to_binary(Data), <<>>).

-spec close(chip()) -> ok.
close({?MODULE, _} = Chip) -> mote_device:close(Chip).

-spec move(chip(), binary(), binary(), binary()) -> {ok, binary()} | mote_device:error().
move({?MODULE, Number}, Write, Filler, _Read) when
    byte_size(Write) + byte_size(Filler) > ?MOST_TRANSFER, Number band ?NO_PIN =/= ?NO_PIN
->
    error({too_long, ?MOST_TRANSFER});
move({?MODULE, _} = Chip, Write, Filler, Read) ->
    {WriteNow, WriteLater} = split(Write, ?MOST_TRANSFER),
    {FillNow, FillLater} = split(Filler, ?MOST_TRANSFER - byte_size(WriteNow)),
    case mote_device:transfer(Chip, WriteNow, FillNow) of
        {ok, More} when WriteLater =:= <<>>, FillLater =:= <<>> ->
            {ok, <<Read/binary, More/binary>>};
        {ok, More} ->
            move(Chip, WriteLater, FillLater, <<Read/binary, More/binary>>);
        Error ->
            Error
    end.

-spec split(binary(), non_neg_integer()) -> {binary(), binary()}.
split(Bytes, Most) ->
    case Bytes of
        <<First:Most/binary, Rest/binary>> -> {First, Rest};
        _ -> {Bytes, <<>>}
    end.
