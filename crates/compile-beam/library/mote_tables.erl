%% An app's `ets` tables: their names, their owners, and who may use them.
%%
%% They are kept by `mote_shared`, each under `{table, Id}`. A named one's id is under
%% `{named, Name}`, and the ids of all that a process owns are under `{owner, Pid}`.
-module(mote_tables).

-export([new/2, read/2, write/2, inspect/2, all/0, delete/1]).
-export([give_away/3, set_options/2, rename/2, fix/2, step/3]).

-export_type([entry/0]).

-type entry() :: #{atom() => term()}.
-type state() :: mote_shared:state().

-define(DEFAULTS, #{
    type => set,
    keypos => 1,
    protection => protected,
    named_table => false,
    heir => none,
    fixed => 0
}).

-spec new(atom(), list()) -> ets:table().
new(Name, Options) ->
    mote_shared:call(fun(Caller, State) when is_atom(Name) ->
        Settings = lists:foldl(fun option/2, ?DEFAULTS, Options),
        #{type := Type, keypos := Position} = Settings,
        Entry = Settings#{id => make_ref(), name => Name, table => mote_table:new(Type, Position)},
        {handle(Entry), add(Entry, Caller, State)}
    end).

-spec option(term(), entry()) -> entry().
option(Type, Entry) when Type =:= set; Type =:= ordered_set; Type =:= bag; Type =:= duplicate_bag ->
    Entry#{type := Type};
option(Access, Entry) when Access =:= public; Access =:= protected; Access =:= private ->
    Entry#{protection := Access};
option(Flag, Entry) when Flag =:= named_table; Flag =:= compressed ->
    Entry#{Flag => true};
option({keypos, Position}, Entry) when is_integer(Position), Position > 0 ->
    Entry#{keypos := Position};
option({heir, none}, Entry) ->
    Entry#{heir := none};
option({heir, Pid}, Entry) when is_pid(Pid) ->
    Entry#{heir := {Pid, []}};
option({heir, Pid, Data}, Entry) when is_pid(Pid) ->
    Entry#{heir := {Pid, [Data]}};
option({Hint, Value}, Entry) when
    Hint =:= write_concurrency, is_boolean(Value) orelse Value =:= auto;
    Hint =:= read_concurrency orelse Hint =:= decentralized_counters, is_boolean(Value)
->
    Entry#{Hint => Value}.

-spec handle(entry()) -> ets:table().
handle(#{named_table := true, name := Name}) -> Name;
handle(#{id := Id}) -> Id.

%% Gives what a fun makes of a table's contents.
-spec read(ets:table(), fun((mote_table:table()) -> Result)) -> Result.
read(Table, Fun) ->
    manage(Table, fun(#{table := Contents} = Entry, Caller, State) ->
        check_reader(Entry, Caller),
        {Fun(Contents), State}
    end).

%% The same, for a fun that also gives new contents.
-spec write(ets:table(), fun((mote_table:table()) -> {Result, mote_table:table()})) -> Result.
write(Table, Fun) ->
    manage(Table, fun(#{table := Contents} = Entry, Caller, State) ->
        check_writer(Entry, Caller),
        {Result, Changed} = Fun(Contents),
        {Result, store(Entry#{table := Changed}, State)}
    end).

-spec check_reader(entry(), pid()) -> true.
check_reader(#{protection := Access, owner := Owner}, Caller) ->
    true = Access =/= private orelse Owner =:= Caller.

-spec check_writer(entry(), pid()) -> true.
check_writer(#{protection := Access, owner := Owner}, Caller) ->
    true = Access =:= public orelse Owner =:= Caller.

-spec manage(ets:table(), fun((entry(), pid(), state()) -> {Result, state()})) -> Result.
manage(Table, Fun) ->
    mote_shared:call(fun(Caller, Before) ->
        {#{} = Entry, State} = find(Table, Before),
        Fun(Entry, Caller, State)
    end).

%% Gives what a fun makes of a table's entry, or `undefined` if there is no such table.
-spec inspect(ets:table(), fun((entry()) -> Result)) -> Result | undefined.
inspect(Table, Fun) ->
    mote_shared:call(fun(_, Before) when is_atom(Table); is_reference(Table) ->
        case find(Table, Before) of
            {none, State} -> {undefined, State};
            {Entry, State} -> {Fun(Entry), State}
        end
    end).

%% The caller may have heard of an owner's end before this process has.
-spec find(term(), state()) -> {entry() | none, state()}.
find(Table, State) ->
    case State of
        #{{named, Table} := Id} ->
            find(Id, State);
        #{{table, Table} := #{owner := Owner} = Entry} ->
            case is_process_alive(Owner) of
                true -> {Entry, State};
                false -> find(Table, bequeath(Owner, State))
            end;
        #{} ->
            {none, State}
    end.

-spec all() -> [ets:table()].
all() ->
    mote_shared:call(fun(_, State) ->
        Ids = [Id || {table, Id} <- maps:keys(State)],
        {Entries, Settled} = lists:mapfoldl(fun find/2, State, Ids),
        {[handle(Entry) || #{} = Entry <- Entries], Settled}
    end).

-spec delete(ets:table()) -> true.
delete(Table) ->
    manage(Table, fun(Entry, Caller, State) ->
        check_writer(Entry, Caller),
        {true, remove(Entry, State)}
    end).

-spec give_away(ets:table(), pid(), term()) -> true.
give_away(Table, Pid, Data) ->
    manage(Table, fun(#{owner := Owner} = Entry, Owner, State) when Pid =/= Owner ->
        true = is_process_alive(Pid),
        {true, transfer(Entry, Pid, [Data], State)}
    end).

-spec set_options(ets:table(), tuple() | [tuple()]) -> true.
set_options(Table, Option) when is_tuple(Option) ->
    set_options(Table, [Option]);
set_options(Table, Options) ->
    Set = fun
        ({protection, Access}, Entry) -> #{protection := Access} = option(Access, Entry);
        (Heir, Entry) when element(1, Heir) =:= heir -> option(Heir, Entry)
    end,
    manage(Table, fun(#{owner := Owner} = Entry, Owner, State) ->
        {true, store(lists:foldl(Set, Entry, Options), State)}
    end).

-spec rename(ets:table(), atom()) -> ets:table().
rename(Table, Name) ->
    manage(Table, fun(#{owner := Owner} = Entry, Caller, State) when is_atom(Name) ->
        check_writer(Entry, Caller),
        Renamed = Entry#{name := Name},
        {handle(Renamed), add(Renamed, Owner, remove(Entry, State))}
    end).

%% A walk is always safe, so this only counts. A fixed table takes a walk from a key that has gone.
-spec fix(ets:table(), -1 | 1) -> true.
fix(Table, Change) ->
    manage(Table, fun(#{fixed := Count} = Entry, Caller, State) ->
        check_reader(Entry, Caller),
        {true, store(Entry#{fixed := max(Count + Change, 0)}, State)}
    end).

%% The next key in a walk, and its objects.
-spec step(ets:table(), mote_tree:bound(), mote_tree:direction()) -> {term(), [tuple()]} | none.
step(Table, Bound, Direction) ->
    manage(Table, fun(#{table := Contents, type := Type, fixed := Count} = Entry, Caller, State) ->
        check_reader(Entry, Caller),
        true =
            Bound =:= edge orelse Type =:= ordered_set orelse Count > 0 orelse
                mote_table:lookup(element(1, Bound), Contents) =/= [],
        {mote_table:beyond(Bound, Direction, Contents), State}
    end).

-spec store(entry(), state()) -> state().
store(#{id := Id} = Entry, State) ->
    State#{{table, Id} => Entry}.

-spec add(entry(), pid(), state()) -> state().
add(#{id := Id, name := Name, named_table := IsNamed} = Entry, Owner, Before) ->
    Named =
        case IsNamed andalso find(Name, Before) of
            false -> Before;
            {none, State} -> State#{{named, Name} => Id}
        end,
    Owned =
        case Named of
            #{{owner, Owner} := Ids} -> Ids;
            #{} -> #{}
        end,
    Watched = mote_shared:watch(Owner, fun bequeath/2, Named),
    store(Entry#{owner => Owner}, Watched#{{owner, Owner} => Owned#{Id => []}}).

-spec remove(entry(), state()) -> state().
remove(#{id := Id, owner := Owner} = Entry, State) ->
    Owned = maps:remove(Id, map_get({owner, Owner}, State)),
    maps:remove({named, handle(Entry)}, maps:remove({table, Id}, State#{{owner, Owner} := Owned})).

-spec transfer(entry(), pid(), list(), state()) -> state().
transfer(#{owner := Owner} = Entry, Pid, Data, State) ->
    _ = [Pid ! {'ETS-TRANSFER', handle(Entry), Owner, Gift} || Gift <- Data],
    add(Entry, Pid, remove(Entry, State)).

%% Each table of a process that has ended goes to its heir, or is deleted.
-spec bequeath(pid(), state()) -> state().
bequeath(Owner, State) ->
    case State of
        #{{owner, Owner} := Ids} when map_size(Ids) > 0 ->
            Entry = map_get({table, mote_vm:map_key_at(Ids, 0)}, State),
            bequeath(Owner, pass_on(Entry, State));
        #{} ->
            maps:remove({owner, Owner}, State)
    end.

-spec pass_on(entry(), state()) -> state().
pass_on(#{heir := Heir} = Entry, State) ->
    case Heir =/= none andalso is_process_alive(element(1, Heir)) of
        true -> transfer(Entry, element(1, Heir), element(2, Heir), State);
        false -> remove(Entry, State)
    end.
