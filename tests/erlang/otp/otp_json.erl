%% OTP has had `json` since 27. Before that there is nothing to compare.
-module(otp_json).
-export([start/0]).

-if(?OTP_RELEASE >= 27).
start() ->
    Text = <<"[1, -2.5e3, 12345678901234567890, \"a\\n\\ud83d\\ude00\", {\"k\": [true, null]}]">>,
    Term = json:decode(Text),
    io:format("~w~n~ts~n", [Term, json:encode(Term)]),
    [io:format("~w~n", [refusal(Bad)]) || Bad <- [<<"[1,">>, <<"1e999">>, <<"\"", 255, "\"">>]].

refusal(Text) ->
    try
        json:decode(Text)
    catch
        error:Reason -> Reason
    end.
-else.
start() -> io:format("no json~n").
-endif.
