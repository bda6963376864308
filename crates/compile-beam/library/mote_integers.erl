%% Integers to and from text.
-module(mote_integers).
-mote_provides(erlang).

-export([integer_to_list/1, integer_to_list/2, integer_to_binary/1, integer_to_binary/2]).
-export([list_to_integer/1, list_to_integer/2, binary_to_integer/1, binary_to_integer/2]).

-compile({no_auto_import, [integer_to_list/1, integer_to_list/2]}).
-compile({no_auto_import, [integer_to_binary/1, integer_to_binary/2]}).
-compile({no_auto_import, [list_to_integer/1, list_to_integer/2]}).
-compile({no_auto_import, [binary_to_integer/1, binary_to_integer/2]}).

-define(IS_BASE(Base), is_integer(Base), Base >= 2, Base =< 36).

%% A large integer gives up this many digits at each long division.
-define(GROUP, 32).

-spec integer_to_list(integer()) -> string().
integer_to_list(Integer) when is_integer(Integer) -> integer_to_list(Integer, 10);
integer_to_list(Other) -> error(badarg, [Other]).

-spec integer_to_list(integer(), 2..36) -> string().
integer_to_list(Integer, Base) when is_integer(Integer), ?IS_BASE(Base) ->
    if
        Integer < 0 -> [$- | groups(-Integer, Base, [])];
        true -> groups(Integer, Base, [])
    end;
integer_to_list(Integer, Base) ->
    error(badarg, [Integer, Base]).

-spec groups(non_neg_integer(), 2..36, string()) -> string().
groups(Integer, Base, Digits) when Integer bsr (6 * ?GROUP) =:= 0 ->
    digits(Integer, Base, Digits);
groups(Integer, Base, Digits) ->
    Power = mote_digits:power(Base, ?GROUP),
    %% The extra digit keeps the group's leading zeros.
    groups(Integer div Power, Base, tl(digits(Power + Integer rem Power, Base, Digits))).

-spec digits(non_neg_integer(), 2..36, string()) -> string().
digits(Integer, Base, Digits) ->
    Digit =
        case Integer rem Base of
            Value when Value < 10 -> Value + $0;
            Value -> Value + ($A - 10)
        end,
    case Integer div Base of
        0 -> [Digit | Digits];
        Rest -> digits(Rest, Base, [Digit | Digits])
    end.

-spec integer_to_binary(integer()) -> binary().
integer_to_binary(Integer) when is_integer(Integer) -> integer_to_binary(Integer, 10);
integer_to_binary(Other) -> error(badarg, [Other]).

-spec integer_to_binary(integer(), 2..36) -> binary().
integer_to_binary(Integer, Base) ->
    list_to_binary(integer_to_list(Integer, Base)).

-spec list_to_integer(string()) -> integer().
list_to_integer(Text) ->
    case mote_digits:integer(Text, 10) of
        {Integer, []} -> Integer;
        _ -> error(badarg, [Text])
    end.

-spec list_to_integer(string(), 2..36) -> integer().
list_to_integer(Text, Base) ->
    case mote_digits:integer(Text, Base) of
        {Integer, []} -> Integer;
        _ -> error(badarg, [Text, Base])
    end.

-spec binary_to_integer(binary()) -> integer().
binary_to_integer(Text) ->
    case is_binary(Text) andalso mote_digits:integer(binary_to_list(Text), 10) of
        {Integer, []} -> Integer;
        _ -> error(badarg, [Text])
    end.

-spec binary_to_integer(binary(), 2..36) -> integer().
binary_to_integer(Text, Base) when is_binary(Text) -> list_to_integer(binary_to_list(Text), Base);
binary_to_integer(Text, Base) -> error(badarg, [Text, Base]).
