%% The older logging interface, over `logger`.
-module(mote_error_logger).
-mote_replaces(error_logger).

-export([format/2, error_msg/1, error_msg/2, warning_msg/1, warning_msg/2, info_msg/1, info_msg/2]).
-export([error_report/1, warning_report/1, info_report/1, tty/1]).
-export([error_report/2, warning_report/2, info_report/2]).
-export([get_format_depth/0, limit_term/1]).

-spec format(io:format(), list()) -> ok.
format(Format, Arguments) ->
    error_msg(Format, Arguments).

-spec error_msg(io:format()) -> ok.
error_msg(Format) ->
    error_msg(Format, []).

-spec error_msg(io:format(), list()) -> ok.
error_msg(Format, Arguments) ->
    logger:log(error, Format, Arguments).

-spec warning_msg(io:format()) -> ok.
warning_msg(Format) ->
    warning_msg(Format, []).

-spec warning_msg(io:format(), list()) -> ok.
warning_msg(Format, Arguments) ->
    logger:log(warning, Format, Arguments).

-spec info_msg(io:format()) -> ok.
info_msg(Format) ->
    info_msg(Format, []).

-spec info_msg(io:format(), list()) -> ok.
info_msg(Format, Arguments) ->
    logger:log(notice, Format, Arguments).

-spec error_report(term()) -> ok.
error_report(Report) ->
    error_msg("~tp", [Report]).

-spec warning_report(term()) -> ok.
warning_report(Report) ->
    warning_msg("~tp", [Report]).

-spec info_report(term()) -> ok.
info_report(Report) ->
    info_msg("~tp", [Report]).

-spec error_report(term(), term()) -> ok.
error_report(_, Report) ->
    error_report(Report).

-spec warning_report(term(), term()) -> ok.
warning_report(_, Report) ->
    warning_report(Report).

-spec info_report(term(), term()) -> ok.
info_report(_, Report) ->
    info_report(Report).

-spec tty(boolean()) -> ok.
tty(true) -> logger:set_handler_config(default, level, all);
tty(false) -> logger:set_handler_config(default, level, none).

-spec get_format_depth() -> unlimited.
get_format_depth() ->
    unlimited.

-spec limit_term(Term) -> Term.
limit_term(Term) ->
    Term.
