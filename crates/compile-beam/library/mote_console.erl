%% Text for the board's two streams. One call's text is never mixed with another process's.
-module(mote_console).

-export([write/2]).

%% The text is in UTF-8.
-spec write(standard_io | standard_error, iodata()) -> ok.
write(Stream, Text) ->
    Bytes = iolist_to_binary(Text),
    WasHeld = mote_vm:hold_signals(true),
    write_from(0, Bytes, Stream =:= standard_error),
    mote_vm:hold_signals(WasHeld),
    ok.

-spec write_from(non_neg_integer(), binary(), boolean()) -> ok.
write_from(Start, Bytes, _) when Start =:= byte_size(Bytes) ->
    ok;
write_from(Start, Bytes, IsError) ->
    write_from(mote_vm:write(Bytes, Start, IsError), Bytes, IsError).
