%% flags: --capability i2c,spi,serial --virtual-time --scenario hardware_buses.toml
-module(hardware_buses).
-export([start/0]).

start() ->
    i2c(),
    spi(),
    serial().

i2c() ->
    Bus = #{data => 4, clock => 5, hz => 100000, address => 16#48},
    {ok, Chip} = mote_i2c:open(Bus),
    {ok, Absent} = mote_i2c:open(Bus#{address := 16#49}),
    {ok, Other} = mote_i2c:open(Bus#{port => 1, data := 6, clock := 7}),
    show(i2c, [
        mote_i2c:read(Chip, 2),
        mote_i2c:write_read(Chip, [1], 3),
        mote_i2c:write(Chip, <<2, 3>>),
        mote_i2c:read(Absent, 1),
        mote_i2c:read(Other, 2),
        mote_i2c:open(Bus),
        catch_error(fun() -> mote_i2c:write_read(Chip, [1], 260) end)
    ]),
    timer:sleep(100),
    show(failing, [mote_i2c:read(Chip, 1), mote_i2c:close(Chip), mote_i2c:read(Chip, 1)]).

spi() ->
    Bus = #{clock => 10, in => 11, out => 12, hz => 1000000},
    {ok, Chip} = mote_spi:open(Bus#{select => 15}),
    show(spi, [
        mote_spi:write_read(Chip, <<16#9f>>, 3),
        mote_spi:transfer(Chip, <<16#9f, 0, 0>>),
        mote_spi:write(Chip, <<0:1024/unit:8>>),
        catch_error(fun() -> mote_spi:read(Chip, 1025) end),
        catch_error(fun() -> mote_spi:open(#{clock => 10, hz => 1}) end)
    ]),
    {ok, Unselected} = mote_spi:open(Bus),
    {ok, Long} = mote_spi:write_read(Unselected, <<0:1500/unit:8>>, 2000),
    show(long, byte_size(Long)).

serial() ->
    {ok, Active} = mote_serial:open(#{baud => 115200}),
    {ok, Passive} = mote_serial:open(#{baud => 115200, port => 1, active => false}),
    show(nothing_yet, mote_serial:read(Passive)),
    %% It is longer than the port's queue.
    show(written, mote_serial:write(Active, ["long", <<0:3000/unit:8>>])),
    show(messages, collect()),
    show(passive, [
        mote_serial:read(Passive),
        mote_serial:flush(Passive, input),
        catch_error(fun() -> mote_serial:set(Passive, #{rts => true}) end),
        mote_serial:set(Passive, #{break => true}),
        mote_serial:close(Passive),
        mote_serial:read(Passive)
    ]).

collect() ->
    receive Message -> [Message | collect()] after 1500 -> [] end.

catch_error(Fun) ->
    try Fun() catch error:Reason -> {raised, Reason} end.

show(Label, Term) -> io:format("~w: ~w~n", [Label, Term]).
