%% The machine as a whole: one node with one scheduler, of which a program sees its own app.
-module(mote_system).
-mote_provides(erlang).

-export([node/0, nodes/0, nodes/1, is_alive/0, monitor_node/2, ports/0]).
-export([make_ref/0, unique_integer/0, unique_integer/1]).
-export([yield/0, bump_reductions/1, garbage_collect/0, garbage_collect/1, garbage_collect/2]).
-export([halt/0, halt/1, halt/2, memory/0, memory/1, statistics/1, system_info/1, system_flag/2]).
-export([display/1, display_string/1, display_string/2]).

-compile({no_auto_import, [node/0, nodes/0, nodes/1, is_alive/0, monitor_node/2, make_ref/0]}).
-compile({no_auto_import, [garbage_collect/0, garbage_collect/1, garbage_collect/2]}).
-compile({no_auto_import, [halt/0, halt/1, halt/2, statistics/1]}).

-include("mote_kernel.hrl").
-include("mote_engine.hrl").

%% The runtime system's major version has kept this far behind OTP's.
-define(ERTS_RELEASE, (?OTP_RELEASE - 12)).

-spec node() -> node().
node() ->
    nonode@nohost.

-spec nodes() -> [].
nodes() ->
    [].

-spec nodes(atom() | [atom()]) -> [node()].
nodes(Kinds) when is_list(Kinds) -> lists:usort([Node || Kind <- Kinds, Node <- nodes(Kind)]);
nodes(Kind) when Kind =:= this; Kind =:= known -> [node()];
nodes(Kind) when Kind =:= visible; Kind =:= hidden; Kind =:= connected -> [];
nodes(Other) -> error(badarg, [Other]).

-spec is_alive() -> false.
is_alive() ->
    false.

-spec monitor_node(node(), boolean()) -> true.
monitor_node(Node, Flag) ->
    Node =:= node() orelse error(notalive, [Node, Flag]).

-spec ports() -> [].
ports() ->
    [].

-spec make_ref() -> reference().
make_ref() ->
    mote_vm:reference([]).

-spec unique_integer() -> pos_integer().
unique_integer() ->
    {_, High, Low, _} = mote_vm:parts(make_ref()),
    (High bsl ?HALF_BITS) + Low.

-spec unique_integer([positive | monotonic]) -> pos_integer().
unique_integer([]) -> unique_integer();
unique_integer([Kind | Rest]) when Kind =:= positive; Kind =:= monotonic -> unique_integer(Rest);
unique_integer(Other) -> error(badarg, [Other]).

-spec yield() -> true.
yield() ->
    mote_vm:yield(),
    true.

-spec bump_reductions(pos_integer()) -> true.
bump_reductions(Count) when is_integer(Count), Count > 0 -> yield();
bump_reductions(Other) -> error(badarg, [Other]).

-spec garbage_collect() -> true.
garbage_collect() ->
    mote_vm:collect(mote_state:get(min_heap_size, 0)),
    true.

-spec garbage_collect(pid()) -> boolean().
garbage_collect(Pid) when is_pid(Pid) -> mote_signals:ask(Pid, fun garbage_collect/0) =/= gone;
garbage_collect(Other) -> error(badarg, [Other]).

-spec garbage_collect(pid(), list()) -> boolean() | async.
garbage_collect(Pid, Options) ->
    case lists:keyfind(async, 1, Options) of
        {async, Id} ->
            self() ! {garbage_collect, Id, garbage_collect(Pid)},
            async;
        false ->
            garbage_collect(Pid)
    end.

-spec halt() -> no_return().
halt() ->
    halt(0).

-spec halt(non_neg_integer() | abort | string()) -> no_return().
halt(0) ->
    stop_all(?NORMAL, <<>>);
halt(Status) when is_integer(Status), Status > 0; Status =:= abort; is_list(Status) ->
    stop_all(?EXITED, mote_process:text({halt, Status}));
halt(Other) ->
    error(badarg, [Other]).

-spec halt(non_neg_integer() | abort | string(), list()) -> no_return().
halt(Status, Options) when is_list(Options) -> halt(Status);
halt(Status, Other) -> error(badarg, [Status, Other]).

%% Ends every process of the app, the caller last.
-spec stop_all(non_neg_integer(), binary()) -> no_return().
stop_all(Failure, Text) ->
    mote_vm:hold_signals(true),
    mote_vm:set_priority(1),
    case [Pid || Pid <- processes(), Pid =/= self(), mote_vm:stop(Pid, Failure, Text)] of
        [] -> mote_vm:stop(self(), Failure, Text);
        _ -> stop_all(Failure, Text)
    end.

%% All of an app's memory is its processes', binaries and tables included.
-spec memory() -> [{atom(), non_neg_integer()}].
memory() ->
    Bytes = (mote_vm:statistics())#statistics.bytes,
    [{Kind, Bytes} || Kind <- [total, processes, processes_used]] ++
        [{Kind, 0} || Kind <- [system, atom, atom_used, binary, code, ets]].

-spec memory(atom() | [atom()]) -> non_neg_integer() | [{atom(), non_neg_integer()}].
memory(Kinds) when is_list(Kinds) ->
    [{Kind, memory(Kind)} || Kind <- Kinds];
memory(Kind) ->
    case lists:keyfind(Kind, 1, memory()) of
        {_, Bytes} -> Bytes;
        false -> error(badarg, [Kind])
    end.

-spec statistics(atom()) -> term().
statistics(Clock) when Clock =:= wall_clock; Clock =:= runtime ->
    since_last(Clock, mote_vm:micros() div 1000);
statistics(Count) when Count =:= reductions; Count =:= exact_reductions ->
    since_last(Count, (mote_vm:statistics())#statistics.reductions);
statistics(run_queue) ->
    Others = [mote_vm:details(Pid) || Pid <- processes(), Pid =/= self()],
    length([ready || #details{is_waiting = false} <- Others]);
statistics(Other) ->
    error(badarg, [Other]).

-spec since_last(atom(), non_neg_integer()) -> {non_neg_integer(), non_neg_integer()}.
since_last(Figure, Total) ->
    {Total, Total - mote_state:set(Figure, Total, 0)}.

-spec system_info(term()) -> term().
system_info(machine) ->
    "BEAM";
system_info(otp_release) ->
    integer_to_list(?OTP_RELEASE);
system_info(version) ->
    integer_to_list(?ERTS_RELEASE) ++ ".0";
system_info(system_version) ->
    "Erlang/OTP " ++ system_info(otp_release) ++ " [mote] [32-bit]\n";
system_info(system_architecture) ->
    "mote";
system_info(os_type) ->
    os:type();
system_info(emu_flavor) ->
    emu;
system_info(Type) when Type =:= emu_type; Type =:= build_type ->
    opt;
system_info(Size) when Size =:= wordsize; Size =:= {wordsize, internal} ->
    ?WORD_BYTES;
system_info({wordsize, external}) ->
    ?WORD_BYTES;
system_info(endian) ->
    little;
system_info(Count) when
    Count =:= schedulers; Count =:= schedulers_online; Count =:= scheduler_id
->
    1;
system_info(Count) when Count =:= port_count; Count =:= creation; Count =:= thread_pool_size ->
    0;
system_info(Count) when Count =:= logical_processors; Count =:= logical_processors_available ->
    unknown;
system_info(Feature) when Feature =:= smp_support; Feature =:= threads ->
    false;
system_info(process_count) ->
    (mote_vm:statistics())#statistics.processes;
system_info(process_limit) ->
    (1 bsl 24) - 2;
system_info(atom_count) ->
    mote_vm:atom_count();
system_info(time_warp_mode) ->
    multi_time_warp;
system_info(start_time) ->
    0;
system_info(end_time) ->
    (1 bsl 59) - 1;
system_info(Flag) when Flag =:= min_heap_size; Flag =:= max_heap_size; Flag =:= fullsweep_after ->
    {Flag, mote_options:default(Flag)};
system_info(Other) ->
    error(badarg, [Other]).

%% None can be changed, but each may be set to what it is.
-spec system_flag(atom(), term()) -> term().
system_flag(schedulers_online, 1) -> 1;
system_flag(backtrace_depth, 8) -> 8;
system_flag(Flag, Value) -> error(badarg, [Flag, Value]).

-spec display(term()) -> true.
display(Term) ->
    mote_console:write(standard_io, [mote_display:term(Term), $\n]),
    true.

-spec display_string(string() | binary()) -> true.
display_string(Text) ->
    display_string(stderr, Text).

-spec display_string(stdout | stderr, string() | binary()) -> true.
display_string(Device, Text) ->
    try
        Stream = map_get(Device, #{stdout => standard_io, stderr => standard_error}),
        case is_binary(Text) of
            true -> mote_console:write(Stream, Text);
            false -> mote_console:write(Stream, [<<Char/utf8>> || Char <- Text])
        end,
        true
    catch
        error:_ -> error(badarg, [Device, Text])
    end.
