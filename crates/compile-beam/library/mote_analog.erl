%% Analog inputs. See docs/hardware.md.
-module(mote_analog).

-export([open/1, read/1, resolution/1, close/1]).
-export_type([pin/0]).

-include("mote_device.hrl").

-type pin() :: {mote_analog, non_neg_integer()}.

-define(MOST_BITS, 30).

-spec open(map()) -> {ok, pin()} | mote_device:error().
open(Options) ->
    mote_device:known([pin, resolution], Options),
    Bits = mote_device:integer(resolution, Options, 1, ?MOST_BITS, 0),
    mote_device:open({?MODULE, mote_device:pin(pin, Options)}, {?ANALOG, Bits}, Bits).

-spec read(pin()) -> {ok, non_neg_integer()} | mote_device:error().
read({?MODULE, _} = Pin) ->
    case {bits(Pin), mote_device:query(Pin, ?QUERY_VALUE)} of
        {{ok, _, Surplus}, {ok, Sample}} -> {ok, Sample bsr Surplus};
        {{ok, _, _}, Error} -> Error;
        {Error, _} -> Error
    end.

-spec resolution(pin()) -> {ok, pos_integer()} | mote_device:error().
resolution({?MODULE, _} = Pin) ->
    case bits(Pin) of
        {ok, Bits, _} -> {ok, Bits};
        Error -> Error
    end.

-spec close(pin()) -> ok.
close({?MODULE, _} = Pin) -> mote_device:close(Pin).

%% Those that the app gets, and those that the board has beyond them.
-spec bits(pin()) -> {ok, pos_integer(), non_neg_integer()} | mote_device:error().
bits(Pin) ->
    case {mote_device:flags(Pin), mote_device:query(Pin, ?QUERY_RESOLUTION)} of
        {{ok, Wanted}, {ok, Bits}} when Wanted > 0, Wanted < Bits -> {ok, Wanted, Bits - Wanted};
        {{ok, _}, {ok, Bits}} -> {ok, Bits, 0};
        {{ok, _}, Error} -> Error;
        {Error, _} -> Error
    end.
