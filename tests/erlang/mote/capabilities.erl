%% flags: --capability digital:13,analog:3,i2c:0x48,spi:15,serial:1,send:friend --virtual-time
-module(capabilities).
-export([start/0]).

-define(PIN, (1 bsl 24)).
-define(I2C, (2 bsl 24)).

start() ->
    I2c = #{data => 4, clock => 5, hz => 100000},
    Spi = #{clock => 10, out => 12, hz => 1000000},
    [
        show(Opened)
     || Opened <- [
            mote_digital:open(#{pin => 13, mode => output}),
            mote_digital:open(#{pin => 1, mode => output}),
            mote_analog:open(#{pin => 3}),
            mote_pwm:open(#{pin => 3}),
            mote_i2c:open(I2c#{address => 16#48}),
            mote_i2c:open(I2c#{address => 16#0a, port => 1}),
            mote_spi:open(Spi#{select => 15}),
            mote_spi:open(Spi),
            mote_serial:open(#{baud => 9600, port => 1}),
            mote_serial:open(#{baud => 9600})
        ]
    ],
    show(mote_apps:send(friend, 1)),
    show(mote_apps:send(friendly, 1)),
    without_the_library().

%% A package may call the natives as it likes.
without_the_library() ->
    [
        show(catch_error(Fun))
     || Fun <- [
            fun() -> mote_vm:open_device(?PIN + 1, {0, 4}, 0) end,
            fun() -> mote_vm:open_device(?PIN + (1 bsl 16) + 13, {0, 4}, 0) end,
            fun() -> mote_vm:open_device(?I2C + 13, {0, 4}, 0) end,
            fun() -> mote_vm:open_device(?I2C + (1 bsl 16) + 16#48, {3, 0, 6, 7}, 0) end,
            fun() -> mote_vm:command_device(?PIN + 1, 0, 1) end,
            fun() -> mote_vm:command_device(?PIN + 3, 0, 1) end,
            fun() -> mote_vm:transfer(?PIN + 13, <<1>>, 1) end,
            fun() -> mote_vm:transfer(?I2C + 16#48, <<0:261/unit:8>>, 0) end,
            fun() -> mote_vm:transfer(?I2C + 16#48, <<1>>, 2) end,
            fun() -> mote_vm:ask_store(<<1, 0, 1>>) end,
            fun() -> mote_vm:ask_store(<<0, 1, 255>>) end
        ]
    ].

catch_error(Fun) ->
    try Fun() catch error:Reason -> {raised, Reason} end.

show({error, {no_capability, Name}}) -> io:format("it needs ~s~n", [Name]);
show(Term) -> io:format("~w~n", [Term]).
