%% Timers. Each is a hidden process that sleeps until its time.
%%
%% A timer's reference holds that process, and in place of a serial number the microsecond when it
%% is due. So reading or cancelling one takes no message.
-module(mote_timers).
-mote_provides(erlang).

-export([send_after/3, send_after/4, start_timer/3, start_timer/4]).
-export([cancel_timer/1, cancel_timer/2, read_timer/1, read_timer/2]).

-include("mote_kernel.hrl").
-include("mote_engine.hrl").

%% Marks the high half of a timer's reference. No serial number gets so far.
-define(TIMER, (1 bsl (?HALF_BITS - 1))).
-define(LATEST, (?TIMER bsl ?HALF_BITS)).

-spec send_after(integer(), pid() | atom(), term()) -> reference().
send_after(Time, To, Message) ->
    start(Time, To, Message, [], false).

-spec send_after(integer(), pid() | atom(), term(), list()) -> reference().
send_after(Time, To, Message, Options) ->
    start(Time, To, Message, Options, false).

-spec start_timer(integer(), pid() | atom(), term()) -> reference().
start_timer(Time, To, Message) ->
    start(Time, To, Message, [], true).

-spec start_timer(integer(), pid() | atom(), term(), list()) -> reference().
start_timer(Time, To, Message, Options) ->
    start(Time, To, Message, Options, true).

-spec start(term(), term(), term(), term(), boolean()) -> reference().
start(Time, To, Message, Options, IsWrapped) ->
    Due =
        case is_integer(Time) andalso options(Options, #{abs => false}) of
            #{abs := true} -> max(0, 1000 * Time);
            #{abs := false} when Time >= 0 -> mote_vm:micros() + 1000 * Time;
            _ -> never
        end,
    (Due < ?LATEST andalso (is_pid(To) orelse is_atom(To))) orelse error(badarg),
    Timer = mote_children:start_hidden(fun() ->
        %% The tie wakes it if there is no longer anyone to send to.
        is_pid(To) andalso mote_vm:tie(To, false),
        wait(Due, To, Message, IsWrapped)
    end),
    reference(Due, Timer).

%% Each option is a key of the defaults, with a boolean.
-spec options(term(), map()) -> map() | error.
options([], Chosen) ->
    Chosen;
options([{Key, Value} | Rest], Chosen) when is_map_key(Key, Chosen), is_boolean(Value) ->
    options(Rest, Chosen#{Key := Value});
options(_, _) ->
    error.

-spec reference(non_neg_integer(), pid()) -> reference().
reference(Due, Timer) ->
    Low = Due band ((1 bsl ?HALF_BITS) - 1),
    mote_vm:assemble({?REFERENCE_CLASS, ?TIMER bor (Due bsr ?HALF_BITS), Low, Timer}).

-spec wait(non_neg_integer(), pid() | atom(), term(), boolean()) -> term().
wait(Due, To, Message, IsWrapped) ->
    case mote_vm:micros() < Due of
        true ->
            (is_atom(To) orelse mote_vm:is_alive(To)) andalso
                begin
                    mote_vm:await(Due),
                    wait(Due, To, Message, IsWrapped)
                end;
        false when IsWrapped ->
            fire(To, {timeout, reference(Due, self()), Message});
        false ->
            fire(To, Message)
    end.

-spec fire(pid() | atom(), term()) -> term().
fire(To, Message) ->
    %% From here on it cannot be cancelled.
    mote_vm:leave(),
    case is_atom(To) of
        true -> {To, node()} ! Message;
        false -> To ! Message
    end.

-spec cancel_timer(reference()) -> non_neg_integer() | false.
cancel_timer(Reference) ->
    time_left(Reference, fun(Timer) -> mote_vm:stop(Timer, ?NORMAL, <<>>) end).

-spec cancel_timer(reference(), list()) -> non_neg_integer() | false | ok.
cancel_timer(Reference, Options) ->
    case options(Options, #{async => false, info => true}) of
        #{info := false} ->
            cancel_timer(Reference),
            ok;
        #{async := IsAsync} ->
            answer(IsAsync, {cancel_timer, Reference, cancel_timer(Reference)});
        error ->
            error(badarg, [Reference, Options])
    end.

-spec read_timer(reference()) -> non_neg_integer() | false.
read_timer(Reference) ->
    time_left(Reference, fun(Timer) -> mote_vm:is_alive(Timer) end).

-spec read_timer(reference(), list()) -> non_neg_integer() | false | ok.
read_timer(Reference, Options) ->
    case options(Options, #{async => false}) of
        #{async := IsAsync} -> answer(IsAsync, {read_timer, Reference, read_timer(Reference)});
        error -> error(badarg, [Reference, Options])
    end.

-spec answer(boolean(), tuple()) -> non_neg_integer() | false | ok.
answer(false, {_, _, Left}) ->
    Left;
answer(true, Message) ->
    self() ! Message,
    ok.

-spec time_left(term(), fun((pid()) -> boolean())) -> non_neg_integer() | false.
time_left(Reference, WasRunning) ->
    case is_reference(Reference) andalso mote_vm:parts(Reference) of
        {_, High, Low, Timer} when High >= ?TIMER, is_pid(Timer) ->
            Due = ((High - ?TIMER) bsl ?HALF_BITS) + Low,
            case WasRunning(Timer) of
                true -> max(0, Due - mote_vm:micros() + 999) div 1000;
                false -> await_message(Timer)
            end;
        false ->
            error(badarg, [Reference]);
        _ ->
            false
    end.

%% A caller that is told `false` may count on the message having been sent.
-spec await_message(pid()) -> false.
await_message(Timer) ->
    mote_vm:details(Timer) =/= undefined andalso
        begin
            mote_vm:yield(),
            await_message(Timer)
        end.
