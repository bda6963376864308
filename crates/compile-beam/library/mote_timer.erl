%% Starts OTP's timer server on its own, since there is no `kernel_sup` to put it under.
-module(mote_timer).
-mote_provides(timer).

-export([do_start/0]).

-spec do_start() -> {ok, pid()} | {error, term()}.
do_start() ->
    case gen_server:start({local, timer_server}, timer, [], []) of
        {error, {already_started, Pid}} -> {ok, Pid};
        Started -> Started
    end.
