%% The clocks. The native unit is a nanosecond, and local time is universal time.
-module(mote_time).
-mote_provides(erlang).

-export([monotonic_time/0, monotonic_time/1, system_time/0, system_time/1, timestamp/0, now/0]).
-export([time_offset/0, time_offset/1, convert_time_unit/3]).
-export([universaltime/0, localtime/0, date/0, time/0]).
-export([posixtime_to_universaltime/1, universaltime_to_posixtime/1]).
-export([universaltime_to_localtime/1]).
-export([localtime_to_universaltime/1, localtime_to_universaltime/2]).

-compile({no_auto_import, [now/0, date/0, time/0]}).

-define(MILLION, 1000000).
-define(DAY_SECONDS, 86400).
%% From the first day of the year 0 to that of 1970.
-define(EPOCH_SECONDS, (719528 * ?DAY_SECONDS)).

-spec monotonic_time() -> integer().
monotonic_time() ->
    1000 * mote_vm:micros().

-spec monotonic_time(erlang:time_unit()) -> integer().
monotonic_time(Unit) ->
    convert_time_unit(mote_vm:micros(), microsecond, Unit).

-spec system_time() -> integer().
system_time() ->
    ?MILLION * mote_vm:unix_millis().

-spec system_time(erlang:time_unit()) -> integer().
system_time(Unit) ->
    convert_time_unit(mote_vm:unix_millis(), millisecond, Unit).

-spec time_offset() -> integer().
time_offset() ->
    system_time() - monotonic_time().

-spec time_offset(erlang:time_unit()) -> integer().
time_offset(Unit) ->
    convert_time_unit(time_offset(), native, Unit).

-spec timestamp() -> erlang:timestamp().
timestamp() ->
    Micros = 1000 * mote_vm:unix_millis(),
    Seconds = Micros div ?MILLION,
    {Seconds div ?MILLION, Seconds rem ?MILLION, Micros rem ?MILLION}.

%% It waits for the clock to move, so that a process never gets the same time twice.
-spec now() -> erlang:timestamp().
now() ->
    Now = timestamp(),
    receive
    after 1 -> Now
    end.

-spec convert_time_unit(integer(), erlang:time_unit(), erlang:time_unit()) -> integer().
convert_time_unit(Time, From, To) ->
    case {per_second(From), per_second(To)} of
        {Old, New} when is_integer(Time), Old > 0, New > 0, Time >= 0 -> Time * New div Old;
        {Old, New} when is_integer(Time), Old > 0, New > 0 -> (Time * New - Old + 1) div Old;
        _ -> error(badarg, [Time, From, To])
    end.

%% It is not positive for what is no unit.
-spec per_second(term()) -> integer().
per_second(Unit) when Unit =:= second; Unit =:= seconds -> 1;
per_second(Unit) when Unit =:= millisecond; Unit =:= milli_seconds -> 1000;
per_second(Unit) when Unit =:= microsecond; Unit =:= micro_seconds -> ?MILLION;
per_second(Unit) when Unit =:= native; Unit =:= perf_counter -> 1000 * ?MILLION;
per_second(Unit) when Unit =:= nanosecond; Unit =:= nano_seconds -> 1000 * ?MILLION;
per_second(Parts) when is_integer(Parts) -> Parts;
per_second(_) -> 0.

-spec universaltime() -> calendar:datetime().
universaltime() ->
    posixtime_to_universaltime(system_time(second)).

-spec localtime() -> calendar:datetime().
localtime() ->
    universaltime().

-spec date() -> calendar:date().
date() ->
    element(1, localtime()).

-spec time() -> calendar:time().
time() ->
    element(2, localtime()).

-spec posixtime_to_universaltime(integer()) -> calendar:datetime().
posixtime_to_universaltime(Seconds) when is_integer(Seconds), Seconds >= -?EPOCH_SECONDS ->
    calendar:gregorian_seconds_to_datetime(Seconds + ?EPOCH_SECONDS);
posixtime_to_universaltime(Other) ->
    error(badarg, [Other]).

-spec universaltime_to_posixtime(calendar:datetime()) -> integer().
universaltime_to_posixtime(When) ->
    calendar:datetime_to_gregorian_seconds(checked(When)) - ?EPOCH_SECONDS.

-spec universaltime_to_localtime(calendar:datetime()) -> calendar:datetime().
universaltime_to_localtime(When) ->
    checked(When).

-spec localtime_to_universaltime(calendar:datetime()) -> calendar:datetime().
localtime_to_universaltime(When) ->
    checked(When).

-spec localtime_to_universaltime(calendar:datetime(), boolean() | undefined) -> calendar:datetime().
localtime_to_universaltime(When, IsSummer) when is_boolean(IsSummer); IsSummer =:= undefined ->
    checked(When);
localtime_to_universaltime(When, Other) ->
    error(badarg, [When, Other]).

-spec checked(term()) -> calendar:datetime().
checked(When) ->
    %% Only a valid time comes back as it was.
    try calendar:gregorian_seconds_to_datetime(calendar:datetime_to_gregorian_seconds(When)) of
        When -> When;
        _ -> error(badarg, [When])
    catch
        error:_ -> error(badarg, [When])
    end.
