%% Digital pins. See docs/hardware.md.
-module(mote_digital).

-export([open/1, read/1, write/2, close/1]).
-export([news/2]).
-export_type([pin/0]).

-include("mote_device.hrl").

-type pin() :: {mote_digital, non_neg_integer()}.

-define(FIRST_OUTPUT_MODE, 4).
%% Flags.
-define(INVERTS, 1).
-define(IS_OUTPUT, 2).
-define(REPORTS, 4).

-spec open(map()) -> {ok, pin()} | mote_device:error().
open(#{mode := _} = Options) ->
    mote_device:known([pin, mode, active_low, initial_value, edge], Options),
    Modes = [input, input_pull_up, input_pull_down, input_pull_up_down, output, output_open_drain],
    Pin = {?MODULE, mote_device:pin(pin, Options)},
    Inversion = mote_device:flag(active_low, Options),
    case mote_device:choice(mode, Options, Modes) of
        Mode when Mode >= ?FIRST_OUTPUT_MODE ->
            Level = mote_device:integer(initial_value, Options, 0, 1, 0) bxor Inversion,
            Settings = {?DIGITAL, Mode, 0, 0, Level, Inversion},
            mote_device:open(Pin, Settings, Inversion + ?IS_OUTPUT);
        Mode ->
            Edges = mote_device:choice(edge, Options, [none, rising, falling, both]),
            Rising = (Edges bsr Inversion) band 1,
            Falling = (Edges bsr (1 - Inversion)) band 1,
            Settings = {?DIGITAL, Mode, Rising, Falling, 0, Inversion},
            mote_device:open(Pin, Settings, Inversion + (Rising bor Falling) * ?REPORTS)
    end;
open(#{}) ->
    error({missing_option, mode}).

-spec read(pin()) -> {ok, 0 | 1} | mote_device:error().
read({?MODULE, _} = Pin) ->
    case mote_device:flags(Pin) of
        {ok, Flags} when Flags band ?IS_OUTPUT =:= 0 ->
            case mote_device:query(Pin, ?QUERY_VALUE) of
                {ok, Level} -> {ok, Level bxor (Flags band ?INVERTS)};
                Error -> Error
            end;
        {ok, _} ->
            {error, unsupported};
        Error ->
            Error
    end.

-spec write(pin(), 0 | 1) -> ok | mote_device:error().
write({?MODULE, _} = Pin, Value) when Value =:= 0; Value =:= 1 ->
    case mote_device:flags(Pin) of
        {ok, Flags} when Flags band ?IS_OUTPUT =/= 0 ->
            mote_device:command(Pin, ?COMMAND_WRITE, Value bxor (Flags band ?INVERTS));
        {ok, _} ->
            {error, unsupported};
        Error ->
            Error
    end.

-spec close(pin()) -> ok.
close({?MODULE, _} = Pin) -> mote_device:close(Pin).

%% For mote_device.
-spec news(pin(), non_neg_integer()) -> term().
news(Pin, Flags) when Flags band ?REPORTS =/= 0 ->
    case read(Pin) of
        {ok, Value} -> mote_vm:enqueue({?MODULE, Pin, Value});
        {error, Reason} -> mote_vm:enqueue({mote_error, Pin, Reason})
    end;
news(_Pin, _Flags) ->
    ok.
