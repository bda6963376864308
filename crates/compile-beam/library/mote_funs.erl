%% What a fun is made of, and which functions the program has.
-module(mote_funs).
-mote_provides(erlang).

-export([apply/3, fun_info/1, fun_info/2, fun_info_mfa/1, fun_to_list/1]).
-export([function_exported/3, module_loaded/1, loaded/0, is_builtin/3]).

-compile({no_auto_import, [apply/3, module_loaded/1]}).

-include("mote_engine.hrl").

%% A package has one version of each module, so its funs need no checksum to tell them apart.
-define(OF_LOCAL, #{index => [], new_index => [], pid => [], uniq => 0, new_uniq => <<0:128>>}).

-spec apply(module(), atom(), list()) -> term().
apply(Module, Name, Arguments) ->
    erlang:apply(erlang:make_fun(Module, Name, length(Arguments)), Arguments).

-spec fun_info(function()) -> [{atom(), term()}].
fun_info(Fun) when is_function(Fun) ->
    Shared = [module, name, arity, env, type],
    Items =
        case fun_info(Fun, type) of
            {type, external} -> Shared;
            {type, local} -> [pid, module, new_index, new_uniq, index, uniq | tl(Shared)]
        end,
    [fun_info(Fun, Item) || Item <- Items];
fun_info(Other) ->
    error(badarg, [Other]).

-spec fun_info(function(), atom()) -> {atom(), term()}.
fun_info(Fun, Item) when is_function(Fun) ->
    [Class, Index | Captured] = tuple_to_list(mote_vm:parts(Fun)),
    {Module, Name, Arity} = fun_info_mfa(Fun),
    Value =
        case Item of
            module -> Module;
            name -> Name;
            arity -> Arity;
            type when Class =:= ?EXPORT_CLASS -> external;
            type -> local;
            env when Class =:= ?EXPORT_CLASS -> [];
            env -> Captured;
            _ when not is_map_key(Item, ?OF_LOCAL) -> error(badarg, [Fun, Item]);
            _ when Class =:= ?EXPORT_CLASS -> undefined;
            _ when Item =:= index; Item =:= new_index -> number(Index);
            pid -> self();
            _ -> map_get(Item, ?OF_LOCAL)
        end,
    {Item, Value};
fun_info(Other, Item) ->
    error(badarg, [Other, Item]).

-spec number(non_neg_integer()) -> non_neg_integer().
number(Index) ->
    mote_write:fun_number(mote_vm:function(Index), 0).

-spec fun_info_mfa(function()) -> mfa().
fun_info_mfa(Fun) when is_function(Fun) ->
    case mote_vm:parts(Fun) of
        {?EXPORT_CLASS, Module, Name, Arity, _} ->
            {Module, Name, Arity};
        Parts ->
            {Module, Name, Arity} = mote_vm:function(element(2, Parts)),
            {Module, Name, Arity - (tuple_size(Parts) - 2)}
    end;
fun_info_mfa(Other) ->
    error(badarg, [Other]).

-spec fun_to_list(function()) -> string().
fun_to_list(Fun) when is_function(Fun) ->
    [Char || <<Char/utf8>> <= iolist_to_binary(mote_write:term(Fun))];
fun_to_list(Other) ->
    error(badarg, [Other]).

-spec function_exported(module(), atom(), arity()) -> boolean().
function_exported(Module, Name, Arity) when is_atom(Module), is_atom(Name), is_integer(Arity) ->
    Arity bsr 8 =:= 0 andalso
        element(5, mote_vm:parts(erlang:make_fun(Module, Name, Arity))) =/= [];
function_exported(Module, Name, Arity) ->
    error(badarg, [Module, Name, Arity]).

-spec module_loaded(module()) -> boolean().
module_loaded(Module) when is_atom(Module) -> lists:member(Module, loaded());
module_loaded(Other) -> error(badarg, [Other]).

-spec loaded() -> [module()].
loaded() ->
    modules(0, #{erlang => []}).

-spec modules(non_neg_integer(), #{module() => []}) -> [module()].
modules(Index, Found) ->
    case mote_vm:function(Index) of
        undefined -> maps:keys(Found);
        {Module, _, _} when is_map_key(Module, Found) -> modules(Index + 1, Found);
        {Module, _, _} -> modules(Index + 1, Found#{Module => []})
    end.

%% Every function that the program has from `erlang` or `math` counts as built in.
-spec is_builtin(module(), atom(), arity()) -> boolean().
is_builtin(Module, Name, Arity) ->
    function_exported(Module, Name, Arity) andalso (Module =:= erlang orelse Module =:= math).
