%% The same for `io_lib`. It ignores the format, and writes the arguments as a list.
-module(io_lib).
-export([format/2]).

-spec format(term(), list()) -> iodata().
format(_, Arguments) -> [mote_write:term(Arguments), $\n].
