%% The same for `proplists`.
-module(proplists).
-export([get_value/2]).

-spec get_value(term(), list()) -> term().
get_value(Key, List) -> hd([Value || {Other, Value} <- List, Other =:= Key] ++ [undefined]).
