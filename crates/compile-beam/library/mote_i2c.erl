%% One chip on an I2C bus. Each call is one transaction. See docs/hardware.md.
-module(mote_i2c).

-export([open/1, read/2, write/2, write_read/3, close/1]).
-export_type([chip/0]).

-include("mote_device.hrl").

-type chip() :: {mote_i2c, non_neg_integer()}.

-spec open(map()) -> {ok, chip()} | mote_device:error().
open(Options) ->
    mote_device:known([data, clock, hz, address, port], Options),
    Number = mote_device:port(Options) + mote_device:integer(address, Options, 0, 127),
    Hz = mote_device:integer(hz, Options, 1, 1000000000),
    Settings = {?I2C, Hz, mote_device:pin(clock, Options), mote_device:pin(data, Options)},
    mote_device:open({?MODULE, Number}, Settings, 0).

-spec read(chip(), non_neg_integer()) -> {ok, binary()} | mote_device:error().
read(Chip, Count) -> write_read(Chip, <<>>, Count).

-spec write(chip(), iodata()) -> ok | mote_device:error().
write(Chip, Data) ->
    case write_read(Chip, Data, 0) of
        {ok, _} -> ok;
        Error -> Error
    end.

%% There is a repeated start between the two.
-spec write_read(chip(), iodata(), non_neg_integer()) -> {ok, binary()} | mote_device:error().
write_read({?MODULE, _} = Chip, Data, Count) when is_integer(Count), Count >= 0 ->
    case iolist_to_binary(Data) of
        Write when byte_size(Write) + Count =< ?MOST_I2C_TRANSFER ->
            mote_device:transfer(Chip, Write, <<0:Count/unit:8>>);
        _ ->
            error({too_long, ?MOST_I2C_TRANSFER})
    end.

-spec close(chip()) -> ok.
close({?MODULE, _} = Chip) -> mote_device:close(Chip).
