%% Makes a gen_server and a gen_statem crash, and shows that their supervisor starts them again.
-module(main).

-export([start/0]).

-spec start() -> ok.
start() ->
    {ok, Supervisor} = keeper:start_link(self()),
    await(counter),
    await(turnstile),

    show("the count is ", counter:add(5)),
    provoke(fun() -> counter:divide(0) end),
    await(counter),
    show("the count is back to ", counter:add(0)),

    show("a push: ", turnstile:push()),
    show("a coin: ", turnstile:insert(coin)),
    provoke(fun() -> turnstile:insert(button) end),
    await(turnstile),
    show("a push: ", turnstile:push()),

    [{active, Active}] = [It || {active, _} = It <- supervisor:count_children(Supervisor)],
    show("children running: ", Active).

-spec await(atom()) -> ok.
await(Child) ->
    receive
        {started, Child} -> show("started ", Child)
    end.

-spec provoke(fun(() -> term())) -> ok.
provoke(Call) ->
    try Call() of
        _ -> error(no_crash)
    catch
        exit:{{Reason, _Trace}, _Call} -> show("it crashed with ", Reason)
    end.

%% With `reports = false` in mote.toml, a program that never calls io:format leaves out io_lib.
-spec show(string(), term()) -> ok.
show(Text, Term) ->
    io:put_chars(Text),
    io:write(Term),
    io:nl().
