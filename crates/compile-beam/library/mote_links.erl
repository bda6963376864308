%% Links and exit signals. The kernel's ties are the only record of a link.
-module(mote_links).
-mote_provides(erlang).

-export([link/1, unlink/1, exit/2, is_process_alive/1, process_flag/2]).

-compile({no_auto_import, [link/1, unlink/1, exit/2, is_process_alive/1, process_flag/2]}).

-include("mote_kernel.hrl").

-spec link(pid()) -> true.
link(Pid) when is_pid(Pid) ->
    mote_signals:settle(Pid),
    case mote_vm:tie(Pid, true) of
        true ->
            true;
        undefined ->
            error(system_limit, [Pid]);
        false ->
            mote_vm:fetch_mail(),
            mote_state:get(trap_exit, false) orelse error(noproc, [Pid]),
            mote_vm:enqueue({'EXIT', Pid, noproc}),
            true
    end;
link(Other) ->
    error(badarg, [Other]).

-spec unlink(pid()) -> true.
unlink(Pid) when is_pid(Pid) ->
    %% Its exit signal may have been sent already, and must have no effect after this returns.
    mote_vm:untie(Pid, true) orelse mote_vm:fetch_mail(),
    true;
unlink(Other) ->
    error(badarg, [Other]).

-spec exit(pid() | reference(), term()) -> true.
exit(Pid, kill) when is_pid(Pid) ->
    mote_signals:settle(Pid),
    mote_vm:stop(Pid, ?KILLED, <<>>),
    true;
exit(Pid, Reason) when is_pid(Pid) ->
    mote_vm:signal(Pid, {exit, self(), Reason}),
    case self() of
        Pid -> mote_vm:fetch_mail();
        _ -> mote_vm:unsettle(Pid)
    end,
    true;
exit(Other, Reason) ->
    error(badarg, [Other, Reason]).

-spec is_process_alive(pid()) -> boolean().
is_process_alive(Pid) when is_pid(Pid) ->
    mote_signals:settle(Pid),
    mote_vm:is_alive(Pid);
is_process_alive(Other) ->
    error(badarg, [Other]).

-spec process_flag(atom(), term()) -> term().
process_flag(Flag, Value) ->
    case mote_options:check(Flag, Value) of
        {ok, Checked} -> mote_options:set(Flag, Checked);
        error -> error(badarg, [Flag, Value])
    end.
