%% A lamp that a button toggles, or the app "panel" sets. It comes back as it was after a reset.
%%
%%     mote run examples/erlang/lamp --scenario examples/erlang/lamp/scenario.toml --virtual-time
-module(main).

-export([start/0]).

-spec start() -> no_return().
start() ->
    {ok, Led} = mote_digital:open(#{pin => 13, mode => output}),
    {ok, Button} = mote_digital:open(#{pin => 2, mode => input_pull_up, edge => falling}),
    ok = mote_apps:listen(),
    shine(Led, Button, mote_store:get(level, 0)).

-spec shine(mote_digital:pin(), mote_digital:pin(), 0 | 1) -> no_return().
shine(Led, Button, Level) ->
    ok = mote_digital:write(Led, Level),
    erlang:display({lamp, Level}),
    %% The panel need not be installed.
    _ = mote_apps:send(panel, #{level => Level}),
    Next = await_change(Button, Level),
    ok = mote_store:put(level, Next),
    shine(Led, Button, Next).

-spec await_change(mote_digital:pin(), 0 | 1) -> 0 | 1.
await_change(Button, Level) ->
    receive
        {mote_digital, Button, _} -> 1 - Level;
        {mote, <<"panel">>, #{<<"level">> := Wanted}} when Wanted =:= 1 - Level -> Wanted;
        _ -> await_change(Button, Level)
    end.
