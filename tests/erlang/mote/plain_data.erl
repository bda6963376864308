%% flags: --capability send:plain_data,receive:plain_data --memory 64k --virtual-time
-module(plain_data).
-export([start/0]).

start() ->
    encoding(),
    malformed(),
    store(),
    messages(),
    flood().

encoding() ->
    show(example, mote_data:encode(#{a => 1, b => [2, 3]})),
    Same = [
        [null, true, false, nan, infinity, negative_infinity, 0.1, <<"é"/utf8>>, {bytes, <<255>>}],
        [0, 23, 24, 255, 256, 65535, 65536, 1 bsl 32, 1 bsl 53 - 1, -1, -25, 1 - (1 bsl 53)],
        #{<<>> => #{}, <<"list">> => []},
        nested(16)
    ],
    show(changed, [It || It <- Same, mote_data:decode(mote_data:encode(It)) =/= {ok, It}]),
    show(floats, [mote_data:decode(It) || It <- [<<16#f9, 16#3e00:16>>, <<16#fa, 1.5:32/float>>]]),
    Refused = [{a, b}, <<255>>, <<1:1>>, 1 bsl 53, [a | b], #{1 => 2}, nested(17)],
    show(refused, [catch_error(fun() -> mote_data:encode(It) end) || It <- Refused]).

nested(0) -> 1;
nested(Depth) -> [nested(Depth - 1)].

malformed() ->
    Bad = [
        <<>>,
        <<1, 1>>,
        <<16#1c, 0:128>>,
        <<16#1b, (1 bsl 53):64>>,
        <<16#61, 255>>,
        <<16#5b, -1:64>>,
        <<16#82, 1>>,
        <<16#9f, 16#ff>>,
        <<16#a1, 1, 1>>,
        <<16#c0, 1>>,
        <<16#f7>>,
        <<16#fb, 0>>,
        <<(binary:copy(<<16#81>>, 17))/binary, 1>>
    ],
    show(accepted, [It || It <- Bad, mote_data:decode(It) =/= {error, malformed}]).

store() ->
    show(empty, [mote_store:get(count), mote_store:get(count, 0), mote_store:keys()]),
    show(put, [mote_store:put(Key, #{key => Key}) || Key <- [b, <<"a">>, c]]),
    show(changed, [mote_store:remove(c), mote_store:remove(c), mote_store:get(a)]),
    show(keys, mote_store:keys()),
    show(too_large, mote_store:put(a, {bytes, <<0:6000/unit:8>>})),
    Keys = ["a", '', binary:copy(<<"k">>, 65)],
    show(bad_keys, [element(1, catch_error(fun() -> mote_store:get(It) end)) || It <- Keys]).

messages() ->
    show(unheard, mote_apps:send(?MODULE, 1)),
    ok = mote_apps:listen(),
    register(listener, self()),
    Parent = self(),
    spawn(fun() -> Parent ! {second, mote_apps:listen()} end),
    show(second, receive {second, Second} -> Second end),
    Addresses = [?MODULE, {?MODULE, listener}, {?MODULE, other}],
    show(sent, [mote_apps:send(To, [1]) || To <- Addresses]),
    ok = mote_apps:send(?MODULE, last),
    show(selected, receive {mote, App, <<"last">>} -> App end),
    show(received, drain()),
    show(heavy, mote_apps:send(?MODULE, lists:duplicate(400, []))).

%% A receive that matches nothing must not make room for more.
flood() ->
    Sent = fill(0),
    show(held_back, Sent > 10 andalso Sent < 200),
    show(in_order, [Number || {mote, _, [Number | _]} <- drain()] =:= lists:seq(0, Sent - 1)),
    show(again, mote_apps:send(?MODULE, 1)).

fill(Sent) ->
    receive never -> ok after 0 -> ok end,
    case mote_apps:send(?MODULE, [Sent | lists:duplicate(100, 0)]) of
        ok -> fill(Sent + 1);
        {error, full} -> Sent
    end.

drain() ->
    receive
        {mote, App, [Number | _]} -> [{mote, App, [Number]} | drain()]
    after 100 -> []
    end.

catch_error(Fun) ->
    try Fun() catch error:Reason -> Reason end.

show(Label, Term) -> io:format("~w: ~w~n", [Label, Term]).
