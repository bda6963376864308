%% The built-in functions of `string`.
-module(mote_string).
-mote_provides(string).

-export([list_to_integer/1, list_to_float/1]).

-compile({no_auto_import, [list_to_integer/1, list_to_float/1]}).

-spec list_to_integer(term()) -> {integer(), term()} | {error, no_integer | not_a_list}.
list_to_integer(Text) ->
    outcome(mote_digits:integer(Text, 10), Text, no_integer).

-spec list_to_float(term()) -> {float(), term()} | {error, no_float | not_a_list}.
list_to_float(Text) ->
    outcome(mote_digits:float(Text), Text, no_float).

-spec outcome({number(), term()} | error, term(), atom()) -> {number() | error, term()}.
outcome(error, Text, Reason) when is_list(Text) -> {error, Reason};
outcome(error, _, _) -> {error, not_a_list};
outcome(Found, _, _) -> Found.
