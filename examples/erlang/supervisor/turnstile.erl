%% A gen_statem that a coin unlocks for one push, or for five seconds. Anything else jams it.
-module(turnstile).
-behaviour(gen_statem).

-export([start_link/1, insert/1, push/0]).
-export([init/1, callback_mode/0, locked/3, unlocked/3]).

-spec start_link(pid()) -> gen_statem:start_ret().
start_link(Listener) ->
    gen_statem:start_link({local, ?MODULE}, ?MODULE, Listener, []).

-spec insert(atom()) -> unlocked | returned.
insert(Thing) ->
    gen_statem:call(?MODULE, {insert, Thing}).

-spec push() -> refused | through.
push() ->
    gen_statem:call(?MODULE, push).

-spec callback_mode() -> state_functions.
callback_mode() ->
    state_functions.

-spec init(pid()) -> {ok, locked, non_neg_integer()}.
init(Listener) ->
    Listener ! {started, ?MODULE},
    {ok, locked, 0}.

-spec locked(gen_statem:event_type(), term(), non_neg_integer()) -> tuple().
locked({call, From}, {insert, coin}, Coins) ->
    {next_state, unlocked, Coins + 1, [{reply, From, unlocked}, {state_timeout, 5000, lock}]};
locked({call, From}, push, _) ->
    {keep_state_and_data, {reply, From, refused}}.

-spec unlocked(gen_statem:event_type(), term(), non_neg_integer()) -> tuple().
unlocked({call, From}, {insert, coin}, _) ->
    {keep_state_and_data, {reply, From, returned}};
unlocked({call, From}, push, Coins) ->
    {next_state, locked, Coins, {reply, From, through}};
unlocked(state_timeout, lock, Coins) ->
    {next_state, locked, Coins}.
