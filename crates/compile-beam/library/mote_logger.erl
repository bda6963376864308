%% OTP's logging interface, with one handler: the error stream, written by the process that logs.
-module(mote_logger).
-mote_replaces(logger).

-export([allow/2, macro_log/3, macro_log/4, macro_log/5, log/2, log/3, log/4]).
-export([emergency/1, emergency/2, emergency/3, alert/1, alert/2, alert/3]).
-export([critical/1, critical/2, critical/3, error/1, error/2, error/3]).
-export([warning/1, warning/2, warning/3, notice/1, notice/2, notice/3]).
-export([info/1, info/2, info/3, debug/1, debug/2, debug/3]).
-export([compare_levels/2, get_primary_config/0, set_primary_config/1, set_primary_config/2]).
-export([update_primary_config/1, set_module_level/2, unset_module_level/1]).
-export([set_handler_config/3, remove_handler/1]).
-export([set_process_metadata/1, update_process_metadata/1]).
-export([update_handler_config/3]).
-export([get_process_metadata/0, unset_process_metadata/0]).

-compile({no_auto_import, [error/1, error/2, error/3]}).

-define(METADATA, '$logger_metadata$').
-define(DEFAULT_LEVEL, notice).

-spec allow(logger:level(), module()) -> boolean().
allow(Level, Module) ->
    Least = setting({module, Module}, setting(primary, ?DEFAULT_LEVEL)),
    rank(Level) >= rank(Least) andalso rank(Level) >= rank(setting(handler, all)).

-spec setting(term(), atom()) -> atom().
setting(Key, Default) ->
    mote_services:get(?MODULE, Key, Default).

-spec rank(atom()) -> 0..8.
rank(all) -> 0;
rank(debug) -> 0;
rank(info) -> 1;
rank(notice) -> 2;
rank(warning) -> 3;
rank(error) -> 4;
rank(critical) -> 5;
rank(alert) -> 6;
rank(emergency) -> 7;
rank(none) -> 8;
rank(Other) -> erlang:error(badarg, [Other]).

-spec macro_log(map(), logger:level(), term()) -> ok.
macro_log(Location, Level, Message) ->
    macro_log(Location, Level, Message, #{}).

-spec macro_log(map(), logger:level(), term(), term()) -> ok.
macro_log(_, Level, Message, Metadata) when is_map(Metadata), not is_function(Message) ->
    mote_reports:write(Level, Message, Metadata);
macro_log(Location, Level, Message, Arguments) ->
    macro_log(Location, Level, Message, Arguments, #{}).

-spec macro_log(map(), logger:level(), term(), term(), map()) -> ok.
macro_log(_, Level, Fun, Argument, Metadata) when is_function(Fun, 1) ->
    case Fun(Argument) of
        ignore -> ok;
        {Message, #{} = More} -> mote_reports:write(Level, Message, maps:merge(Metadata, More));
        Message -> mote_reports:write(Level, Message, Metadata)
    end;
macro_log(_, Level, Format, Arguments, Metadata) ->
    mote_reports:write(Level, {Format, Arguments}, Metadata).

-spec log(logger:level(), term()) -> ok.
log(Level, Message) ->
    log(Level, Message, #{}).

-spec log(logger:level(), term(), term()) -> ok.
log(Level, Message, More) ->
    case allow(Level, module(More)) of
        true -> macro_log(#{}, Level, Message, More);
        false -> ok
    end.

-spec log(logger:level(), term(), term(), map()) -> ok.
log(Level, Message, Arguments, Metadata) ->
    case allow(Level, module(Metadata)) of
        true -> macro_log(#{}, Level, Message, Arguments, Metadata);
        false -> ok
    end.

-spec module(term()) -> module().
module(#{mfa := {Module, _, _}}) -> Module;
module(_) -> undefined.

-spec emergency(term()) -> ok.
emergency(Message) -> log(emergency, Message).

-spec emergency(term(), term()) -> ok.
emergency(Message, More) -> log(emergency, Message, More).

-spec emergency(term(), term(), map()) -> ok.
emergency(Message, Arguments, Metadata) -> log(emergency, Message, Arguments, Metadata).

-spec alert(term()) -> ok.
alert(Message) -> log(alert, Message).

-spec alert(term(), term()) -> ok.
alert(Message, More) -> log(alert, Message, More).

-spec alert(term(), term(), map()) -> ok.
alert(Message, Arguments, Metadata) -> log(alert, Message, Arguments, Metadata).

-spec critical(term()) -> ok.
critical(Message) -> log(critical, Message).

-spec critical(term(), term()) -> ok.
critical(Message, More) -> log(critical, Message, More).

-spec critical(term(), term(), map()) -> ok.
critical(Message, Arguments, Metadata) -> log(critical, Message, Arguments, Metadata).

-spec error(term()) -> ok.
error(Message) -> log(error, Message).

-spec error(term(), term()) -> ok.
error(Message, More) -> log(error, Message, More).

-spec error(term(), term(), map()) -> ok.
error(Message, Arguments, Metadata) -> log(error, Message, Arguments, Metadata).

-spec warning(term()) -> ok.
warning(Message) -> log(warning, Message).

-spec warning(term(), term()) -> ok.
warning(Message, More) -> log(warning, Message, More).

-spec warning(term(), term(), map()) -> ok.
warning(Message, Arguments, Metadata) -> log(warning, Message, Arguments, Metadata).

-spec notice(term()) -> ok.
notice(Message) -> log(notice, Message).

-spec notice(term(), term()) -> ok.
notice(Message, More) -> log(notice, Message, More).

-spec notice(term(), term(), map()) -> ok.
notice(Message, Arguments, Metadata) -> log(notice, Message, Arguments, Metadata).

-spec info(term()) -> ok.
info(Message) -> log(info, Message).

-spec info(term(), term()) -> ok.
info(Message, More) -> log(info, Message, More).

-spec info(term(), term(), map()) -> ok.
info(Message, Arguments, Metadata) -> log(info, Message, Arguments, Metadata).

-spec debug(term()) -> ok.
debug(Message) -> log(debug, Message).

-spec debug(term(), term()) -> ok.
debug(Message, More) -> log(debug, Message, More).

-spec debug(term(), term(), map()) -> ok.
debug(Message, Arguments, Metadata) -> log(debug, Message, Arguments, Metadata).

-spec compare_levels(atom(), atom()) -> lt | eq | gt.
compare_levels(Left, Right) ->
    case rank(Left) - rank(Right) of
        0 -> eq;
        Difference when Difference < 0 -> lt;
        _ -> gt
    end.

-spec get_primary_config() -> map().
get_primary_config() ->
    Level = setting(primary, ?DEFAULT_LEVEL),
    #{level => Level, filters => [], filter_default => log, metadata => #{}}.

-spec set_primary_config(map()) -> ok | {error, term()}.
set_primary_config(Config) ->
    set_level([primary], maps:get(level, Config, ?DEFAULT_LEVEL)).

-spec set_primary_config(atom(), term()) -> ok | {error, term()}.
set_primary_config(level, Level) -> set_level([primary], Level);
set_primary_config(Key, _) -> {error, {not_supported, Key}}.

-spec update_primary_config(map()) -> ok | {error, term()}.
update_primary_config(Config) ->
    set_primary_config(maps:merge(get_primary_config(), Config)).

-spec set_module_level(module() | [module()], atom()) -> ok | {error, term()}.
set_module_level(Modules, Level) ->
    set_level(module_keys(Modules), Level).

-spec unset_module_level(module() | [module()]) -> ok.
unset_module_level(Modules) ->
    store(module_keys(Modules), undefined).

-spec module_keys(module() | [module()]) -> [{module, module()}].
module_keys(Module) when is_atom(Module) -> [{module, Module}];
module_keys(Modules) -> [{module, Module} || Module <- Modules].

-spec set_handler_config(atom(), atom(), term()) -> ok | {error, term()}.
set_handler_config(default, level, Level) -> set_level([handler], Level);
set_handler_config(default, Key, _) -> {error, {not_supported, Key}};
set_handler_config(Handler, _, _) -> {error, {not_found, Handler}}.

-spec update_handler_config(atom(), atom(), term()) -> ok | {error, term()}.
update_handler_config(Handler, Key, Value) ->
    set_handler_config(Handler, Key, Value).

-spec remove_handler(atom()) -> ok | {error, term()}.
remove_handler(Handler) ->
    set_handler_config(Handler, level, none).

-spec set_level([term()], term()) -> ok | {error, term()}.
set_level(Keys, Level) ->
    try rank(Level) of
        _ -> store(Keys, Level)
    catch
        error:badarg -> {error, {invalid_level, Level}}
    end.

-spec store([term()], atom()) -> ok.
store(Keys, Level) ->
    mote_services:run(?MODULE, fun() -> lists:foreach(fun(Key) -> put(Key, Level) end, Keys) end).

-spec set_process_metadata(map()) -> ok.
set_process_metadata(Metadata) when is_map(Metadata) ->
    put(?METADATA, Metadata),
    ok.

-spec update_process_metadata(map()) -> ok.
update_process_metadata(Metadata) ->
    case get_process_metadata() of
        undefined -> set_process_metadata(Metadata);
        Old -> set_process_metadata(maps:merge(Old, Metadata))
    end.

-spec get_process_metadata() -> map() | undefined.
get_process_metadata() ->
    get(?METADATA).

-spec unset_process_metadata() -> ok.
unset_process_metadata() ->
    erase(?METADATA),
    ok.
