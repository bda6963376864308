%% Terms as text in UTF-8, without io_lib. Every program links `term/1`, so it is kept small.
-module(mote_write).

-export([term/1, fun_number/2]).

-include("mote_engine.hrl").

-define(RESERVED, <<
    "after and andalso band begin bnot bor bsl bsr bxor case catch cond div else end fun if let "
    "maybe not of or orelse receive rem try when xor "
>>).

%% As `~w` prints it.
-spec term(term()) -> iodata().
term(Term) when is_integer(Term) -> integer_to_list(Term);
term(Term) when is_float(Term) -> mote_vm:float_text(Term);
term(Term) when is_atom(Term) -> atom(mote_vm:atom_text(Term));
term(Term) when is_list(Term) -> [$[, elements(Term), $]];
term(Term) when is_tuple(Term) -> [${, elements(tuple_to_list(Term)), $}];
term(Term) when is_map(Term) -> ["#{", entries(Term, 0), $}];
term(Term) when is_bitstring(Term) -> ["<<", bits(Term), ">>"];
term(Term) -> identity(mote_vm:parts(Term)).

-spec elements(maybe_improper_list()) -> iodata().
elements([]) -> [];
elements([Last]) -> term(Last);
elements([Head | [_ | _] = Tail]) -> [term(Head), $, | elements(Tail)];
elements([Head | Tail]) -> [term(Head), $| | term(Tail)].

-spec entries(map(), non_neg_integer()) -> iodata().
entries(Map, Index) when Index =:= map_size(Map) ->
    [];
entries(Map, Index) ->
    [
        [$, || Index > 0],
        term(mote_vm:map_key_at(Map, Index)),
        " => ",
        term(mote_vm:map_value_at(Map, Index))
        | entries(Map, Index + 1)
    ].

-spec bits(bitstring()) -> iodata().
bits(<<Byte, Rest/bits>>) when Rest =/= <<>> ->
    [term(Byte), $, | bits(Rest)];
bits(Last) ->
    Size = bit_size(Last),
    <<Value:Size>> = Last,
    case Size of
        0 -> [];
        8 -> term(Value);
        _ -> [term(Value), $: | term(Size)]
    end.

%% A fun, a pid or a reference, from its class and its fields.
-spec identity(tuple()) -> iodata().
identity({?EXPORT_CLASS, Module, Name, Arity, _}) ->
    ["fun ", term(Module), $:, term(Name), $/ | term(Arity)];
identity({?PID_CLASS, Generation, Place}) ->
    numbers("<0", Place, Generation);
identity({?REFERENCE_CLASS, High, Low, _}) ->
    numbers("#Ref<0.0", High, Low);
identity(Fun) ->
    Function = mote_vm:function(element(2, Fun)),
    numbers(["#Fun<" | mote_vm:atom_text(element(1, Function))], fun_number(Function, 0), 0).

%% A fun's place by name in its module, counting the program's functions from an index on.
-spec fun_number(mfa(), non_neg_integer()) -> non_neg_integer().
fun_number(Function, Index) ->
    case mote_vm:function(Index) of
        undefined ->
            0;
        Other when element(1, Other) =:= element(1, Function), Other < Function ->
            1 + fun_number(Function, Index + 1);
        _ ->
            fun_number(Function, Index + 1)
    end.

-spec numbers(iodata(), integer(), integer()) -> iodata().
numbers(Start, First, Second) ->
    [Start, $., term(First), $., term(Second), $>].

-spec atom(binary()) -> iodata().
atom(Text) ->
    case is_name(Text, $a) andalso not is_among(Text, byte_size(Text), ?RESERVED) of
        true -> Text;
        false -> [$', [escape(Char) || <<Char/utf8>> <= Text], $']
    end.

%% `Least` is `$a` at the first letter, which must be in lower case, and zero after it.
-spec is_name(binary(), char()) -> boolean().
is_name(<<Char/utf8, Rest/binary>>, Least) when
    Char >= $a, Char =< $z;
    Char >= $ß, Char =< $ÿ, Char =/= $÷;
    Least =:= 0, Char >= $À, Char < $ß, Char =/= $×;
    Char >= Least, Char >= $@, Char =< $Z;
    Char >= Least, Char >= $0, Char =< $9;
    Char >= Least, Char =:= $_
->
    is_name(Rest, 0);
is_name(Rest, Least) ->
    Rest =:= <<>> andalso Least =:= 0.

%% Whether a word is one of those that each end in a space.
-spec is_among(binary(), non_neg_integer(), binary()) -> boolean().
is_among(Word, Size, Words) ->
    case Words of
        <<Word:Size/binary, " ", _/binary>> -> true;
        <<>> -> false;
        _ -> is_among(Word, Size, next_word(Words))
    end.

-spec next_word(binary()) -> binary().
next_word(<<" ", Rest/binary>>) -> Rest;
next_word(<<_, Rest/binary>>) -> next_word(Rest).

-spec escape(char()) -> iodata() | byte().
escape(Char) when Char =:= $'; Char =:= $\\ -> [$\\, Char];
escape(Char) when Char >= $\b, Char =< $\r -> [$\\, binary_part(<<"btnvfr">>, Char - $\b, 1)];
escape($\e) -> "\\e";
escape($\d) -> "\\d";
escape(Char) when Char > 255 -> ["\\x{", integer_to_list(Char, 16), $}];
escape(Char) when Char band 127 < $\s -> [$\\ | tl(integer_to_list(8#1000 + Char, 8))];
escape(Char) -> <<Char/utf8>>.
