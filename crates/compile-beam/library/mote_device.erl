%% What the modules for pins and buses share: options, opening, errors and news.
%%
%% The engine checks the capabilities and every request.
-module(mote_device).

-export([integer/4, integer/5, pin/2, optional_pin/2, port/1, choice/3, flag/2, known/2]).
-export([open/3, close/1, flags/1, query/2, command/3, transfer/3, remind/1, news/1]).
-export_type([device/0, error/0]).

-include("mote_device.hrl").

-type class() :: mote_digital | mote_analog | mote_pwm | mote_i2c | mote_spi | mote_serial.
%% The number is the port times 65536, plus the pin or the address.
-type device() :: {class(), non_neg_integer()}.
-type error() ::
    {error, absent | unsupported | busy | nack | failed | closed | {no_capability, binary()}}.

-define(NO_CAPABILITY, -7).

%%% Options

-spec integer(atom(), map(), integer(), integer()) -> integer().
integer(Name, Options, Least, Most) ->
    case Options of
        #{Name := Value} when is_integer(Value), Value >= Least, Value =< Most -> Value;
        #{Name := Value} -> error({bad_option, {Name, Value}});
        #{} -> error({missing_option, Name})
    end.

-spec integer(atom(), map(), integer(), integer(), integer()) -> integer().
integer(Name, Options, Least, Most, _Default) when is_map_key(Name, Options) ->
    integer(Name, Options, Least, Most);
integer(_Name, _Options, _Least, _Most, Default) ->
    Default.

-spec pin(atom(), map()) -> integer().
pin(Name, Options) -> integer(Name, Options, 0, ?NO_PIN - 1).

-spec optional_pin(atom(), map()) -> integer().
optional_pin(Name, Options) -> integer(Name, Options, 0, ?NO_PIN - 1, ?NO_PIN).

%% As it stands in a device's number.
-spec port(map()) -> integer().
port(Options) -> integer(port, Options, 0, 255, 0) bsl 16.

%% The place of an option's value among the choices, the first of which is the default.
-spec choice(atom(), map(), [atom()]) -> non_neg_integer().
choice(Name, Options, Choices) ->
    case Options of
        #{Name := Value} -> place(Value, Choices, 0, Name);
        #{} -> 0
    end.

-spec place(term(), [atom()], non_neg_integer(), atom()) -> non_neg_integer().
place(Value, [Value | _], Place, _Name) -> Place;
place(Value, [_ | Rest], Place, Name) -> place(Value, Rest, Place + 1, Name);
place(Value, [], _Place, Name) -> error({bad_option, {Name, Value}}).

-spec flag(atom(), map()) -> 0 | 1.
flag(Name, Options) -> choice(Name, Options, [false, true]).

%% A misspelt option would otherwise pass for one that was left out.
-spec known([atom()], map()) -> ok.
known(Names, Options) ->
    case maps:to_list(maps:without(Names, Options)) of
        [] -> ok;
        [Option | _] -> error({bad_option, Option})
    end.

%%% Requests

%% The engine keeps the flags for as long as the device is open.
-spec open(device(), tuple(), 0..65535) -> {ok, device()} | error().
open(Device, Settings, Flags) ->
    case mote_vm:open_device(id(Device), Settings, Flags) of
        0 -> {ok, Device};
        ?NO_CAPABILITY -> {error, {no_capability, capability(Device)}};
        Failure -> result(Failure)
    end.

-spec close(device()) -> ok.
close(Device) ->
    _ = mote_vm:close_device(id(Device)),
    ok.

-spec flags(device()) -> {ok, non_neg_integer()} | error().
flags({Module, _} = Device) ->
    case noted(id(Device)) of
        {Module, Flags} -> {ok, Flags};
        _ -> {error, closed}
    end.

-spec query(device(), non_neg_integer()) -> {ok, non_neg_integer()} | error().
query(Device, Query) -> result(mote_vm:query_device(id(Device), Query)).

-spec command(device(), non_neg_integer(), non_neg_integer()) -> ok | error().
command(Device, Command, Value) ->
    case mote_vm:command_device(id(Device), Command, Value) of
        0 -> ok;
        Failure -> result(Failure)
    end.

%% Sends `Write', and then reads as much as there is in `Filler'.
-spec transfer(device(), binary(), binary()) -> {ok, binary()} | error().
transfer(Device, Write, Filler) ->
    Written = byte_size(Write),
    case mote_vm:transfer(id(Device), <<Write/binary, Filler/binary>>, Written) of
        <<_:Written/binary, Read/binary>> -> {ok, Read};
        Failure -> result(Failure)
    end.

-spec result(integer()) -> {ok, non_neg_integer()} | error().
result(Answer) when Answer >= 0 -> {ok, Answer};
result(Failure) -> {error, element(-Failure, {absent, unsupported, busy, nack, failed, closed})}.

-spec id(device()) -> integer().
id({mote_i2c, Number}) -> 2 bsl 24 + Number;
id({mote_spi, Number}) -> 3 bsl 24 + Number;
id({mote_serial, Number}) -> 4 bsl 24 + Number;
id({_, Pin}) -> 1 bsl 24 + Pin.

-spec noted(integer()) -> {class(), non_neg_integer()} | closed.
noted(Id) ->
    Classes = {mote_digital, mote_analog, mote_pwm, mote_i2c, mote_spi, mote_serial},
    case mote_vm:device_note(Id) of
        Note when Note >= 0 -> {element(Note band 7 + 1, Classes), Note bsr 3};
        _ -> closed
    end.

%% The narrowest that would do.
-spec capability(device()) -> binary().
capability({mote_i2c, Number}) ->
    <<"i2c:0x", (hex((Number bsr 4) band 15)), (hex(Number band 15))>>;
capability({mote_spi, Number}) when Number band ?NO_PIN =:= ?NO_PIN ->
    <<"spi">>;
capability({mote_serial, Number}) ->
    <<"serial:", (decimal(Number bsr 16))/binary>>;
capability({Module, Number}) ->
    <<"mote_", Class/binary>> = mote_vm:atom_text(Module),
    <<Class/binary, $:, (decimal(Number band ?NO_PIN))/binary>>.

-spec hex(0..15) -> char().
hex(Digit) when Digit < 10 -> $0 + Digit;
hex(Digit) -> $a + Digit - 10.

%% `integer_to_binary' would bring in what integers of any size need.
-spec decimal(non_neg_integer()) -> binary().
decimal(Number) when Number < 10 -> <<($0 + Number)>>;
decimal(Number) -> <<(decimal(Number div 10))/binary, ($0 + Number rem 10)>>.

%%% News

-spec remind(device()) -> term().
remind(Device) -> mote_vm:signal(self(), {event, id(Device), 0}).

%% Runs in the owner's signal handler.
-spec news(integer()) -> term().
news(Id) ->
    Number = Id band 16#ffffff,
    case noted(Id) of
        {mote_digital, Flags} ->
            mote_link:is_linked(mote_digital, open, 1) andalso
                mote_digital:news({mote_digital, Number}, Flags);
        {mote_serial, Flags} ->
            mote_link:is_linked(mote_serial, open, 1) andalso
                mote_serial:news({mote_serial, Number}, Flags);
        _ ->
            ok
    end.
