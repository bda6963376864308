%% The size of a term in words, as a 64-bit BEAM counts them.
-module(mote_term_size).
-mote_provides(erts_debug).

-export([flat_size/1, size/1]).

-compile({no_auto_import, [size/1]}).

%% A larger binary is kept outside the heap.
-define(MOST_HEAP_BYTES, 64).

%% Sharing cannot be seen, so what is shared counts each time.
-spec size(term()) -> non_neg_integer().
size(Term) ->
    flat_size(Term).

-spec flat_size(term()) -> non_neg_integer().
flat_size(Term) ->
    words(Term, 0).

-spec words(term(), non_neg_integer()) -> non_neg_integer().
words([Head | Tail], Sum) ->
    words(Tail, words(Head, Sum + 2));
words(Tuple, Sum) when tuple_size(Tuple) > 0 ->
    all(tuple_to_list(Tuple), Sum + 1);
words(Map, Sum) when is_map(Map) ->
    all(maps:values(Map), words(list_to_tuple(maps:keys(Map)), Sum + 3));
words(Integer, Sum) when Integer bsr 59 > 0; Integer bsr 59 < -1 ->
    Sum + 1 + (mote_digits:bytes(abs(Integer)) + 7) div 8;
words(Float, Sum) when is_float(Float) ->
    Sum + 2;
words(Bits, Sum) when byte_size(Bits) > ?MOST_HEAP_BYTES ->
    Sum + 8;
words(Bits, Sum) when is_bitstring(Bits) ->
    Sum + 2 + (byte_size(Bits) + 7) div 8;
words(Reference, Sum) when is_reference(Reference) ->
    Sum + 3;
words(Fun, Sum) when is_function(Fun) ->
    all(element(2, erlang:fun_info(Fun, env)), Sum + 2);
words(_, Sum) ->
    Sum.

%% Each term, and the word that holds it.
-spec all(list(), non_neg_integer()) -> non_neg_integer().
all([Term | Rest], Sum) -> all(Rest, words(Term, Sum + 1));
all([], Sum) -> Sum.
