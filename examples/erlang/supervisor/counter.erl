%% A gen_server that keeps a number, and does not check what it is asked to divide that by.
-module(counter).
-behaviour(gen_server).

-export([start_link/1, add/1, divide/1]).
-export([init/1, handle_call/3, handle_cast/2]).

-spec start_link(pid()) -> gen_server:start_ret().
start_link(Listener) ->
    gen_server:start_link({local, ?MODULE}, ?MODULE, Listener, []).

-spec add(integer()) -> integer().
add(Amount) ->
    gen_server:call(?MODULE, {add, Amount}).

-spec divide(integer()) -> integer().
divide(Divisor) ->
    gen_server:call(?MODULE, {divide, Divisor}).

-spec init(pid()) -> {ok, integer()}.
init(Listener) ->
    Listener ! {started, ?MODULE},
    {ok, 0}.

-spec handle_call(tuple(), gen_server:from(), integer()) -> {reply, integer(), integer()}.
handle_call({add, Amount}, _, Count) -> {reply, Count + Amount, Count + Amount};
handle_call({divide, Divisor}, _, Count) -> {reply, Count div Divisor, Count div Divisor}.

-spec handle_cast(term(), integer()) -> {noreply, integer()}.
handle_cast(_, Count) ->
    {noreply, Count}.
