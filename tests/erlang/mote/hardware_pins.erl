%% flags: --capability digital,analog,pwm --virtual-time --scenario ../../hardware/pins.toml
-module(hardware_pins).
-export([start/0]).

start() ->
    outputs(),
    options(),
    owners(),
    edges(),
    analog(),
    pwm().

outputs() ->
    {ok, Led} = mote_digital:open(#{pin => 13, mode => output, initial_value => 1}),
    show(outputs, [
        mote_digital:write(Led, 0),
        mote_digital:read(Led),
        catch_error(fun() -> mote_digital:write(Led, 2) end),
        mote_digital:open(#{pin => 13, mode => input}),
        mote_pwm:open(#{pin => 13}),
        mote_digital:close(Led),
        mote_digital:close(Led),
        mote_digital:write(Led, 1)
    ]),
    {ok, Pulled} = mote_digital:open(#{pin => 13, mode => input_pull_up}),
    show(pulled, [mote_digital:read(Pulled), mote_digital:write(Pulled, 1)]).

options() ->
    Wrong = [
        #{pin => 9},
        #{mode => input},
        #{pin => 65535, mode => input},
        #{pin => 9, mode => sideways},
        #{pin => 9, mode => input, egde => both}
    ],
    show(options, [catch_error(fun() -> mote_digital:open(Options) end) || Options <- Wrong]).

%% Any process of the app may use a device, for as long as its owner lives.
owners() ->
    Parent = self(),
    {Owner, Monitor} = spawn_monitor(fun() ->
        Parent ! mote_digital:open(#{pin => 20, mode => output}),
        timer:sleep(infinity)
    end),
    Pin = receive {ok, Opened} -> Opened end,
    Before = mote_digital:write(Pin, 1),
    exit(Owner, kill),
    receive {'DOWN', Monitor, _, _, _} -> ok end,
    After = mote_digital:write(Pin, 1),
    show(owners, [Before, After, mote_digital:open(#{pin => 20, mode => input})]).

edges() ->
    Open = fun(Options) -> {ok, _} = mote_digital:open(Options#{mode => input}) end,
    Open(#{pin => 1, edge => rising}),
    Open(#{pin => 2, edge => falling}),
    Open(#{pin => 3, edge => both}),
    Open(#{pin => 4, edge => rising, active_low => true}),
    Open(#{pin => 5}),
    show(edges, collect()).

collect() ->
    receive
        {mote_digital, {mote_digital, Pin}, Value} ->
            [{erlang:monotonic_time(millisecond) div 100, Pin, Value} | collect()]
    after 800 -> []
    end.

analog() ->
    {ok, Whole} = mote_analog:open(#{pin => 6}),
    {ok, Coarse} = mote_analog:open(#{pin => 7, resolution => 8}),
    show(analog, [{mote_analog:read(It), mote_analog:resolution(It)} || It <- [Whole, Coarse]]),
    mote_analog:close(Whole),
    show(closed, mote_analog:read(Whole)).

pwm() ->
    {ok, Pwm} = mote_pwm:open(#{pin => 8, hz => 50}),
    show(pwm, [
        mote_pwm:hz(Pwm),
        mote_pwm:resolution(Pwm),
        mote_pwm:write(Pwm, 1023),
        catch_error(fun() -> mote_pwm:write(Pwm, 1024) end)
    ]).

catch_error(Fun) ->
    try Fun() catch error:Reason -> {raised, Reason} end.

show(Label, Term) -> io:format("~w: ~w~n", [Label, Term]).
