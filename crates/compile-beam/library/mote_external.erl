%% The external term format.
-module(mote_external).
-mote_provides(erlang).

-export([term_to_binary/1, term_to_binary/2, term_to_iovec/1, term_to_iovec/2]).
-export([external_size/1, external_size/2, binary_to_term/1, binary_to_term/2]).

-compile({no_auto_import, [term_to_binary/1, term_to_binary/2, term_to_iovec/1, term_to_iovec/2]}).
-compile({no_auto_import, [binary_to_term/1, binary_to_term/2]}).

-include("mote_engine.hrl").

-define(VERSION, 131).
-define(NEW_FLOAT, 70).
-define(BIT_BINARY, 77).
-define(COMPRESSED, 80).
-define(NEW_PID, 88).
-define(NEWER_REFERENCE, 90).
-define(SMALL_INTEGER, 97).
-define(INTEGER, 98).
-define(FLOAT, 99).
-define(ATOM, 100).
-define(SMALL_TUPLE, 104).
-define(LARGE_TUPLE, 105).
-define(NIL, 106).
-define(STRING, 107).
-define(LIST, 108).
-define(BINARY, 109).
-define(SMALL_BIG, 110).
-define(LARGE_BIG, 111).
-define(NEW_FUN, 112).
-define(EXPORT, 113).
-define(SMALL_ATOM, 115).
-define(MAP, 116).
-define(ATOM_UTF8, 118).
-define(SMALL_ATOM_UTF8, 119).

%% Gives the bytes of a float or an atom, which differ between minor versions.
-type dialect() :: fun((float() | atom()) -> binary()).

%% Gives an atom that has been read, if it is allowed.
-type gate() :: fun((binary(), latin1 | utf8) -> atom()).

-spec term_to_binary(term()) -> binary().
-if(?OTP_RELEASE >= 26).
-define(DEFAULT_MINOR, 2).
term_to_binary(Term) ->
    write(Term, fun current/1, <<?VERSION>>).
-else.
-define(DEFAULT_MINOR, 1).
term_to_binary(Term) ->
    term_to_binary(Term, []).
-endif.

%% Compression is only ever a request, and maps are always written in one order.
-spec term_to_binary(term(), list()) -> binary().
term_to_binary(Term, Options) ->
    case minor_version(Options, ?DEFAULT_MINOR) of
        false -> error(badarg, [Term, Options]);
        Minor -> write(Term, fun(Leaf) -> older(Leaf, Minor) end, <<?VERSION>>)
    end.

-spec minor_version(term(), 0..2) -> 0..2 | false.
minor_version([{minor_version, Minor} | Rest], _) when Minor =:= 0; Minor =:= 1; Minor =:= 2 ->
    minor_version(Rest, Minor);
minor_version([{compressed, Level} | Rest], Minor) when is_integer(Level), Level >= 0, Level < 10 ->
    minor_version(Rest, Minor);
minor_version([Flag | Rest], Minor) when
    Flag =:= compressed; Flag =:= deterministic; Flag =:= local
->
    minor_version(Rest, Minor);
minor_version(Rest, Minor) ->
    Rest =:= [] andalso Minor.

-spec term_to_iovec(term()) -> [binary()].
term_to_iovec(Term) ->
    [term_to_binary(Term)].

-spec term_to_iovec(term(), list()) -> [binary()].
term_to_iovec(Term, Options) ->
    [term_to_binary(Term, Options)].

-spec external_size(term()) -> pos_integer().
external_size(Term) ->
    byte_size(term_to_binary(Term)).

-spec external_size(term(), list()) -> pos_integer().
external_size(Term, Options) ->
    byte_size(term_to_binary(Term, Options)).

-spec current(float() | atom()) -> binary().
current(Float) when is_float(Float) ->
    <<?NEW_FLOAT, Float/float>>;
current(Atom) ->
    case mote_vm:atom_text(Atom) of
        Text when byte_size(Text) < 256 -> <<?SMALL_ATOM_UTF8, (byte_size(Text)), Text/binary>>;
        Text -> <<?ATOM_UTF8, (byte_size(Text)):16, Text/binary>>
    end.

-spec older(float() | atom(), 0..2) -> binary().
older(Float, 0) when is_float(Float) ->
    Text = float_to_binary(Float),
    <<?FLOAT, Text/binary, 0:(31 - byte_size(Text))/unit:8>>;
older(Atom, Minor) when is_atom(Atom), Minor < 2 ->
    Name = atom_to_list(Atom),
    case is_string(Name, 0) of
        true -> list_to_binary([?ATOM, 0, length(Name) | Name]);
        false -> current(Atom)
    end;
older(Leaf, _) ->
    current(Leaf).

-spec write(term(), dialect(), binary()) -> binary().
write(Byte, _, Out) when is_integer(Byte), Byte bsr 8 =:= 0 ->
    <<Out/binary, ?SMALL_INTEGER, Byte>>;
write(Integer, _, Out) when is_integer(Integer), Integer >= -(1 bsl 31), Integer < 1 bsl 31 ->
    <<Out/binary, ?INTEGER, Integer:32>>;
write(Integer, _, Out) when is_integer(Integer) ->
    Size = mote_digits:bytes(abs(Integer)),
    Sign = (Integer bsr (8 * Size)) band 1,
    <<(count(Size, ?SMALL_BIG, Out))/binary, Sign, (abs(Integer)):Size/little-unit:8>>;
write(Leaf, Dialect, Out) when is_atom(Leaf); is_float(Leaf) ->
    <<Out/binary, (Dialect(Leaf))/binary>>;
write([], _, Out) ->
    <<Out/binary, ?NIL>>;
write([_ | _] = List, Dialect, Out) ->
    case is_string(List, 0) of
        true -> <<Out/binary, ?STRING, (length(List)):16, (list_to_binary(List))/binary>>;
        false -> write_cells(List, Dialect, <<Out/binary, ?LIST, (cells(List, 0)):32>>)
    end;
write(Tuple, Dialect, Out) when is_tuple(Tuple) ->
    write_all(tuple_to_list(Tuple), Dialect, count(tuple_size(Tuple), ?SMALL_TUPLE, Out));
write(Map, Dialect, Out) when is_map(Map) ->
    write_entries(Map, 0, Dialect, <<Out/binary, ?MAP, (map_size(Map)):32>>);
write(Binary, _, Out) when is_binary(Binary) ->
    <<Out/binary, ?BINARY, (byte_size(Binary)):32, Binary/binary>>;
write(Bits, _, Out) when is_bitstring(Bits) ->
    Odd = bit_size(Bits) band 7,
    <<Out/binary, ?BIT_BINARY, (byte_size(Bits)):32, Odd, Bits/bits, 0:(8 - Odd)>>;
write(Other, Dialect, Out) ->
    write_parts(tuple_to_list(mote_vm:parts(Other)), Dialect, Out).

-spec write_parts(list(), dialect(), binary()) -> binary().
write_parts([?PID_CLASS, Generation, Place], Dialect, Out) ->
    <<Out/binary, ?NEW_PID, (Dialect(nonode@nohost))/binary, Place:32, Generation:32, 0:32>>;
write_parts([?REFERENCE_CLASS, High, Low, Alias], Dialect, Out) ->
    %% An alias takes two more words, for its pid.
    Owner = [Word || Alias =/= [], Word <- tl(tuple_to_list(mote_vm:parts(Alias)))],
    Words = [Low, High, 0 | Owner],
    Id = <<<<Word:32>> || Word <- Words>>,
    Node = Dialect(nonode@nohost),
    <<Out/binary, ?NEWER_REFERENCE, (length(Words)):16, Node/binary, 0:32, Id/binary>>;
write_parts([?EXPORT_CLASS, Module, Name, Arity, _], Dialect, Out) ->
    write_all([Module, Name, Arity], Dialect, <<Out/binary, ?EXPORT>>);
write_parts([?FUN_CLASS, Index | Captured], Dialect, Out) ->
    {Module, Name, Arity} = mote_vm:function(Index),
    Count = length(Captured),
    Head = <<(Arity - Count), (checksum(Name)):128, Index:32, Count:32>>,
    Body = write_all([Module, Index, 0, self() | Captured], Dialect, Head),
    <<Out/binary, ?NEW_FUN, (byte_size(Body) + 4):32, Body/binary>>.

%% Tells a fun from one that has its index in another build of the program.
-spec checksum(atom()) -> non_neg_integer().
checksum(Name) ->
    Text = mote_vm:atom_text(Name),
    <<Number:(bit_size(Text))>> = Text,
    Number rem (1 bsl 127 - 1).

%% A count in one byte after a tag, or else in four after the next tag.
-spec count(non_neg_integer(), byte(), binary()) -> binary().
count(Count, Tag, Out) when Count < 256 -> <<Out/binary, Tag, Count>>;
count(Count, Tag, Out) -> <<Out/binary, (Tag + 1), Count:32>>.

-spec is_string(term(), non_neg_integer()) -> boolean().
is_string([Byte | Rest], Count) when Byte bsr 8 =:= 0, Count < 65535 -> is_string(Rest, Count + 1);
is_string(Rest, _) -> Rest =:= [].

-spec cells(term(), non_neg_integer()) -> non_neg_integer().
cells([_ | Rest], Count) -> cells(Rest, Count + 1);
cells(_, Count) -> Count.

-spec write_cells(term(), dialect(), binary()) -> binary().
write_cells([Head | Rest], Dialect, Out) -> write_cells(Rest, Dialect, write(Head, Dialect, Out));
write_cells(Tail, Dialect, Out) -> write(Tail, Dialect, Out).

-spec write_all(list(), dialect(), binary()) -> binary().
write_all([Term | Rest], Dialect, Out) -> write_all(Rest, Dialect, write(Term, Dialect, Out));
write_all([], _, Out) -> Out.

-spec write_entries(map(), non_neg_integer(), dialect(), binary()) -> binary().
write_entries(Map, Index, _, Out) when Index =:= map_size(Map) ->
    Out;
write_entries(Map, Index, Dialect, Out) ->
    WithKey = write(mote_vm:map_key_at(Map, Index), Dialect, Out),
    WithValue = write(mote_vm:map_value_at(Map, Index), Dialect, WithKey),
    write_entries(Map, Index + 1, Dialect, WithValue).

-spec binary_to_term(binary()) -> term().
binary_to_term(Binary) ->
    try read_top(Binary, fun(Text, Encoding) -> binary_to_atom(Text, Encoding) end) of
        {Term, _} -> Term
    catch
        error:_ -> error(badarg, [Binary])
    end.

-spec binary_to_term(binary(), [safe | used]) -> term().
binary_to_term(Binary, Options) ->
    try
        [] = [Option || Option <- Options, Option =/= safe, Option =/= used],
        IsSafe = lists:member(safe, Options),
        {Term, Rest} = read_top(Binary, fun
            (Text, Encoding) when IsSafe -> binary_to_existing_atom(Text, Encoding);
            (Text, Encoding) -> binary_to_atom(Text, Encoding)
        end),
        case lists:member(used, Options) of
            true -> {Term, byte_size(Binary) - byte_size(Rest)};
            false -> Term
        end
    catch
        error:_ -> error(badarg, [Binary, Options])
    end.

%% Whatever is malformed fails to match. No count is trusted further than the bytes that follow it.
-spec read_top(binary(), gate()) -> {term(), binary()}.
read_top(<<?VERSION, ?COMPRESSED, Size:32, Stream/binary>>, Gate) ->
    {Bytes, Rest} = mote_inflate:zlib(Stream, Size),
    {element(1, read(Bytes, Gate)), Rest};
read_top(<<?VERSION, Bytes/binary>>, Gate) ->
    read(Bytes, Gate).

-spec read(binary(), gate()) -> {term(), binary()}.
read(<<?SMALL_INTEGER, Byte, Rest/bits>>, _) ->
    {Byte, Rest};
read(<<?INTEGER, Integer:32/signed, Rest/bits>>, _) ->
    {Integer, Rest};
read(<<?SMALL_BIG, Size, Rest/bits>>, _) ->
    read_big(Rest, Size);
read(<<?LARGE_BIG, Size:32, Rest/bits>>, _) ->
    read_big(Rest, Size);
read(<<?NEW_FLOAT, Float/float, Rest/bits>>, _) ->
    {Float, Rest};
read(<<?FLOAT, Text:31/binary, Rest/bits>>, _) ->
    {Float, [0 | _]} = mote_digits:float(binary_to_list(Text) ++ [0]),
    {Float, Rest};
read(<<?SMALL_ATOM_UTF8, Size, Text:Size/binary, Rest/bits>>, Gate) ->
    {Gate(Text, utf8), Rest};
read(<<?ATOM_UTF8, Size:16, Text:Size/binary, Rest/bits>>, Gate) ->
    {Gate(Text, utf8), Rest};
read(<<?SMALL_ATOM, Size, Text:Size/binary, Rest/bits>>, Gate) ->
    {Gate(Text, latin1), Rest};
read(<<?ATOM, Size:16, Text:Size/binary, Rest/bits>>, Gate) ->
    {Gate(Text, latin1), Rest};
read(<<?NIL, Rest/bits>>, _) ->
    {[], Rest};
read(<<?STRING, Size:16, Bytes:Size/binary, Rest/bits>>, _) ->
    {binary_to_list(Bytes), Rest};
read(<<?LIST, Count:32, Bytes/bits>>, Gate) ->
    {[Tail | Reversed], Rest} = read_many(Bytes, Count + 1, Gate, []),
    {lists:reverse(Reversed, Tail), Rest};
read(<<?SMALL_TUPLE, Size, Rest/bits>>, Gate) ->
    read_tuple(Rest, Size, Gate);
read(<<?LARGE_TUPLE, Size:32, Rest/bits>>, Gate) ->
    read_tuple(Rest, Size, Gate);
read(<<?MAP, Size:32, Rest/bits>>, Gate) ->
    read_entries(Rest, Size, Gate, #{});
read(<<?BINARY, Size:32, Binary:Size/binary, Rest/bits>>, _) ->
    {binary:copy(Binary), Rest};
read(<<?BIT_BINARY, 0:40, Rest/bits>>, _) ->
    {<<>>, Rest};
read(<<?BIT_BINARY, Size:32, Odd, Bytes:Size/binary, Rest/bits>>, _) when Odd > 0, Odd =< 8 ->
    {<<Bytes:(8 * Size - 8 + Odd)/bits>>, Rest};
read(<<?EXPORT, Bytes/bits>>, Gate) ->
    {[Arity, Name, Module], Rest} = read_many(Bytes, 3, Gate, []),
    {erlang:make_fun(Module, Name, Arity), Rest};
read(<<?NEW_FUN, _:32, Arity, Checksum:128, Index:32, Count:32, Bytes/bits>>, Gate) ->
    {Module, Name, Arguments} = mote_vm:function(Index),
    {Checksum, Arguments} = {checksum(Name), Arity + Count},
    {[_, _, _, Module], AfterHead} = read_many(Bytes, 4, Gate, []),
    {Captured, Rest} = read_many(AfterHead, Count, Gate, []),
    {mote_vm:assemble(list_to_tuple([?FUN_CLASS, Index | lists:reverse(Captured, [])])), Rest};
read(<<?NEW_PID, Bytes/bits>>, Gate) ->
    {nonode@nohost, <<Place:32, Generation:32, 0:32, Rest/bits>>} = read(Bytes, Gate),
    {mote_vm:assemble({?PID_CLASS, Generation, Place}), Rest};
read(<<?NEWER_REFERENCE, Words:16, Bytes/bits>>, Gate) ->
    {nonode@nohost, <<0:32, Id:Words/binary-unit:32, Rest/bits>>} = read(Bytes, Gate),
    <<Low:32, High:32, 0:32, Owner/bits>> = Id,
    Alias =
        case Owner of
            <<>> -> [];
            <<Generation:32, Place:32>> -> mote_vm:assemble({?PID_CLASS, Generation, Place})
        end,
    {mote_vm:assemble({?REFERENCE_CLASS, High, Low, Alias}), Rest}.

-spec read_big(binary(), non_neg_integer()) -> {integer(), binary()}.
read_big(Bytes, Size) ->
    <<Sign, Magnitude:Size/little-unit:8, Rest/bits>> = Bytes,
    case Sign of
        0 -> {Magnitude, Rest};
        _ -> {-Magnitude, Rest}
    end.

-spec read_tuple(binary(), non_neg_integer(), gate()) -> {tuple(), binary()}.
read_tuple(Bytes, Size, Gate) ->
    {Reversed, Rest} = read_many(Bytes, Size, Gate, []),
    {list_to_tuple(lists:reverse(Reversed, [])), Rest}.

%% Gives the terms last first.
-spec read_many(binary(), non_neg_integer(), gate(), list()) -> {list(), binary()}.
read_many(Rest, 0, _, Terms) ->
    {Terms, Rest};
read_many(Bytes, Count, Gate, Terms) ->
    {Term, Rest} = read(Bytes, Gate),
    read_many(Rest, Count - 1, Gate, [Term | Terms]).

-spec read_entries(binary(), non_neg_integer(), gate(), map()) -> {map(), binary()}.
read_entries(Rest, 0, _, Map) ->
    {Map, Rest};
read_entries(Bytes, Count, Gate, Map) ->
    {[Value, Key], Rest} = read_many(Bytes, 2, Gate, []),
    false = is_map_key(Key, Map),
    read_entries(Rest, Count - 1, Gate, Map#{Key => Value}).
