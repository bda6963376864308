%% Without options, atoms are encoded as the OTP that built the program encodes them.
-module(default_encoding).
-export([start/0]).

start() ->
    Term = {atom, 'é', '漢字', 1.5},
    terms_check:show(plain, term_to_binary(Term)),
    terms_check:show(deterministic, term_to_binary(Term, [deterministic])).
