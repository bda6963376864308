%% Terms as `erlang:display/1` prints them, which differs from `~w` in strings, floats and spaces.
-module(mote_display).

-export([term/1]).

-spec term(term()) -> iodata().
term(Term) when is_float(Term) ->
    float_to_list(Term, [{scientific, 6}]);
term(Term) when is_atom(Term) ->
    atom(atom_to_list(Term));
term(Term) when is_list(Term) ->
    case Term =/= [] andalso is_text(Term) of
        true -> quoted(Term, $");
        false -> [$[, elements(Term), $]]
    end;
term(Term) when is_tuple(Term) ->
    [${, elements(tuple_to_list(Term)), $}];
term(Term) when is_map(Term) ->
    ["#{", entries(maps:to_list(Term)), $}];
term(Term) when is_binary(Term), Term =/= <<>> ->
    Bytes = binary_to_list(Term),
    case [Byte || Byte <- Bytes, Byte < $\s orelse Byte > $~] of
        [] -> ["<<", quoted(Bytes, $"), ">>"];
        _ -> mote_write:term(Term)
    end;
term(Term) ->
    mote_write:term(Term).

-spec elements(maybe_improper_list()) -> iodata().
elements([]) -> [];
elements([Last]) -> term(Last);
elements([Head | [_ | _] = Tail]) -> [term(Head), $, | elements(Tail)];
elements([Head | Tail]) -> [term(Head), $| | term(Tail)].

-spec entries([{term(), term()}]) -> iodata().
entries([]) ->
    [];
entries([{Key, Value} | Rest]) ->
    [term(Key), "=>", term(Value), [$, || Rest =/= []] | entries(Rest)].

-spec is_text(term()) -> boolean().
is_text([Char | Rest]) when is_integer(Char), Char >= 0, Char =< 255 ->
    (Char band 127 >= $\s orelse lists:member(Char, "\t\n\r")) andalso is_text(Rest);
is_text(Rest) ->
    Rest =:= [].

-spec atom(string()) -> iodata().
atom(Name) ->
    case Name =/= [] andalso is_lower(hd(Name)) andalso [C || C <- Name, not is_letter(C)] of
        [] -> [<<Char/utf8>> || Char <- Name];
        _ -> quoted(Name, $')
    end.

-spec is_lower(char()) -> boolean().
is_lower(Char) ->
    (Char >= $a andalso Char =< $z) orelse (Char >= $ß andalso Char =< $ÿ andalso Char =/= $÷).

-spec is_letter(char()) -> boolean().
is_letter(Char) ->
    is_lower(Char bor 32) orelse Char =:= $_ orelse (Char >= $0 andalso Char =< $9).

-spec quoted(string(), char()) -> iodata().
quoted(Chars, Quote) ->
    [Quote, [escape(Char, Quote) || Char <- Chars], Quote].

-spec escape(char(), char()) -> iodata().
escape(Quote, Quote) -> [$\\, Quote];
escape($\n, _) -> "\\n";
escape($\\, $') -> "\\\\";
escape(Char, $') when Char >= $\b, Char =< $\r -> [$\\, binary_part(<<"btnvfr">>, Char - $\b, 1)];
escape(Char, $') when Char < 255, Char band 127 < $\s -> [$\\ | tl(integer_to_list(512 + Char, 8))];
escape(Char, _) -> <<Char/utf8>>.
