%% Pulse-width modulation. See docs/hardware.md.
-module(mote_pwm).

-export([open/1, write/2, resolution/1, hz/1, close/1]).
-export_type([pin/0]).

-include("mote_device.hrl").

-type pin() :: {mote_pwm, non_neg_integer()}.

-spec open(map()) -> {ok, pin()} | mote_device:error().
open(Options) ->
    mote_device:known([pin, hz], Options),
    Hz = mote_device:integer(hz, Options, 1, 1000000000, 0),
    mote_device:open({?MODULE, mote_device:pin(pin, Options)}, {?PWM, Hz}, 0).

%% It is always on when all the duty's bits are set. A duty with more bits is `badarg'.
-spec write(pin(), non_neg_integer()) -> ok | mote_device:error().
write({?MODULE, _} = Pin, Duty) -> mote_device:command(Pin, ?COMMAND_WRITE, Duty).

-spec resolution(pin()) -> {ok, pos_integer()} | mote_device:error().
resolution({?MODULE, _} = Pin) -> mote_device:query(Pin, ?QUERY_RESOLUTION).

-spec hz(pin()) -> {ok, pos_integer()} | mote_device:error().
hz({?MODULE, _} = Pin) -> mote_device:query(Pin, ?QUERY_HZ).

-spec close(pin()) -> ok.
close({?MODULE, _} = Pin) -> mote_device:close(Pin).
