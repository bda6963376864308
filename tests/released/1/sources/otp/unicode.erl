%% The same for `unicode`, whose only input is the UTF-8 from `io_lib`.
-module(unicode).
-export([characters_to_binary/1]).

-spec characters_to_binary(iodata()) -> binary().
characters_to_binary(Text) -> iolist_to_binary(Text).
