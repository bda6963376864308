%% The modules of a package. All are loaded from the start, and no other can be.
-module(mote_code).
-mote_replaces(code).

-export([ensure_loaded/1, ensure_modules_loaded/1, is_loaded/1, which/1]).
-export([all_loaded/0, all_available/0, get_object_code/1, get_mode/0]).

-spec ensure_loaded(module()) -> {module, module()} | {error, nofile}.
ensure_loaded(Module) ->
    case erlang:module_loaded(Module) of
        true -> {module, Module};
        false -> {error, nofile}
    end.

-spec ensure_modules_loaded([module()]) -> ok | {error, [{module(), nofile}]}.
ensure_modules_loaded(Modules) ->
    case [{Module, nofile} || Module <- Modules, not erlang:module_loaded(Module)] of
        [] -> ok;
        Missing -> {error, Missing}
    end.

-spec is_loaded(module()) -> {file, preloaded} | false.
is_loaded(Module) ->
    erlang:module_loaded(Module) andalso {file, preloaded}.

-spec which(module()) -> preloaded | non_existing.
which(Module) ->
    case erlang:module_loaded(Module) of
        true -> preloaded;
        false -> non_existing
    end.

-spec all_loaded() -> [{module(), preloaded}].
all_loaded() ->
    [{Module, preloaded} || Module <- erlang:loaded()].

-spec all_available() -> [{string(), preloaded, true}].
all_available() ->
    [{atom_to_list(Module), preloaded, true} || Module <- erlang:loaded()].

%% A package keeps no .beam file.
-spec get_object_code(module()) -> error.
get_object_code(Module) when is_atom(Module) ->
    error.

-spec get_mode() -> embedded.
get_mode() ->
    embedded.
