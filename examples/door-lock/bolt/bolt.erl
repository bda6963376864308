%% Drives the bolt's motor, which takes the lines "open" and "shut", and sends "!" if it jams.
%%
%% It handles no errors. Each start shuts the bolt, so whatever goes wrong, the door ends up locked.
-module(bolt).
-behaviour(gen_server).

-export([start_link/1]).
-export([init/1, handle_call/3, handle_cast/2, handle_info/2]).

-define(OPEN_MILLISECONDS, 3000).

-record(state, {
    motor :: mote_serial:serial(),
    %% The timer that will shut it, while it is open.
    timer = none :: reference() | none,
    openings = 0 :: non_neg_integer()
}).

-spec start_link(Port :: byte()) -> gen_server:start_ret().
start_link(Port) ->
    gen_server:start_link(?MODULE, Port, []).

-spec init(byte()) -> {ok, #state{}}.
init(Port) ->
    {ok, Motor} = mote_serial:open(#{port => Port, baud => 9600}),
    ok = mote_apps:listen(),
    {ok, shut(#state{motor = Motor})}.

-spec handle_info(term(), #state{}) -> {noreply, #state{}} | {stop, jammed, #state{}}.
handle_info({mote, <<"keypad">>, <<"open">>}, State) ->
    {noreply, open(State)};
handle_info({timeout, Timer, shut}, #state{timer = Timer} = State) ->
    {noreply, shut(State)};
handle_info({timeout, _Superseded, shut}, State) ->
    {noreply, State};
handle_info({mote_serial, _, Bytes}, State) ->
    case binary:match(Bytes, <<"!">>) of
        nomatch -> {noreply, State};
        _ -> {stop, jammed, State}
    end.

-spec handle_call(term(), gen_server:from(), #state{}) -> {reply, {error, unknown}, #state{}}.
handle_call(_, _, State) ->
    {reply, {error, unknown}, State}.

-spec handle_cast(term(), #state{}) -> {noreply, #state{}}.
handle_cast(_, State) ->
    {noreply, State}.

-spec open(#state{}) -> #state{}.
open(#state{motor = Motor, openings = Before} = State) ->
    ok = mote_serial:write(Motor, <<"open\n">>),
    io:put_chars(["open (", integer_to_binary(Before + 1), " since this worker started)\n"]),
    Timer = erlang:start_timer(?OPEN_MILLISECONDS, self(), shut),
    State#state{timer = Timer, openings = Before + 1}.

-spec shut(#state{}) -> #state{}.
shut(#state{motor = Motor} = State) ->
    ok = mote_serial:write(Motor, <<"shut\n">>),
    io:put_chars("shut\n"),
    State#state{timer = none}.
