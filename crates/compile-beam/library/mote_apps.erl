%% Messages to and from other apps, in any language. See docs/messages-and-data.md.
-module(mote_apps).

-export([send/2, listen/0]).
-export([arrived/1, deliver/0]).

-type address() :: mote_data:text() | {App :: mote_data:text(), Name :: mote_data:text()}.

%% In the order of the engine's numbers.
-define(REFUSALS, {no_receiver, not_allowed, full, too_large}).
-define(NO_CAPABILITY, 5).
%% About what a parcel that is kept takes, besides its bytes.
-define(OVERHEAD, 16).

-spec send(address(), mote_data:data()) ->
    ok | {error, no_receiver | not_allowed | full | too_large | {no_capability, binary()}}.
send({App, Name}, Data) ->
    Receiver = mote_data:text(App),
    case mote_vm:send_data(Receiver, mote_data:text(Name), mote_data:encode(Data)) of
        0 -> ok;
        ?NO_CAPABILITY -> {error, {no_capability, <<"send:", Receiver/binary>>}};
        Refusal -> {error, element(Refusal, ?REFUSALS)}
    end;
send(App, Data) ->
    send({App, <<>>}, Data).

%% Until it ends, the caller gets what other apps send to this one, as `{mote, App, Data}'.
-spec listen() -> ok | {error, busy}.
listen() ->
    case mote_vm:listen() of
        true -> ok;
        false -> {error, busy}
    end.

%%% The rest runs in the listener's signal handler.
%%%
%%% A receive that matches no parcel would take them all from the mailbox, and senders could then fill
%%% the heap. So they are decoded only as the earlier ones are received, and until then they still
%%% count as unread.

-spec arrived(binary()) -> term().
arrived(Parcel) ->
    {Bytes, Front, Back} = kept(),
    deliver(Bytes + byte_size(Parcel) + ?OVERHEAD, Front, [Parcel | Back]).

-spec deliver() -> term().
deliver() ->
    {Bytes, Front, Back} = kept(),
    deliver(Bytes, Front, Back).

%% Their size, the oldest in order, and the newest in reverse.
-spec kept() -> {non_neg_integer(), [binary()], [binary()]}.
kept() -> mote_state:get(parcels, {0, [], []}).

-spec deliver(non_neg_integer(), [binary()], [binary()]) -> term().
deliver(Bytes, Front, Back) ->
    %% On a computer the room is vast, and weighing that much would take long.
    Allowance = min(mote_vm:keep_parcels(Bytes) div 2, 2048),
    deliver(Bytes, Front, Back, spare(mote_vm:queue(), Allowance)).

-spec deliver(non_neg_integer(), [binary()], [binary()], integer()) -> term().
deliver(Bytes, [Parcel | Front], Back, Spare) when Spare > 0 ->
    Left = Bytes - byte_size(Parcel) - ?OVERHEAD,
    case mote_data:decode(Parcel) of
        {ok, #{<<"app">> := App, <<"data">> := Data}} ->
            mote_vm:enqueue({mote, App, Data}),
            deliver(Left, Front, Back, spare([{mote, App, Data}], Spare));
        _ ->
            deliver(Left, Front, Back, Spare)
    end;
deliver(Bytes, [], [_ | _] = Back, Spare) when Spare > 0 ->
    deliver(Bytes, lists:reverse(Back), [], Spare);
deliver(Bytes, Front, Back, _Spare) ->
    mote_vm:keep_parcels(Bytes),
    mote_state:set(parcels, {Bytes, Front, Back}, {0, [], []}).

%% What the parcels among some messages leave of an allowance of bytes.
-spec spare([term()], integer()) -> integer().
spare([{mote, App, Data} | Rest], Spare) when Spare > 0 -> spare(Rest, less([App, Data], Spare));
spare([_ | Rest], Spare) when Spare > 0 -> spare(Rest, Spare);
spare(_, Spare) -> Spare.

-spec less(term(), integer()) -> integer().
less(_, Spare) when Spare =< 0 -> Spare;
less([Head | Tail], Spare) -> less(Tail, less(Head, Spare - 8));
less({bytes, Bytes}, Spare) -> less(Bytes, Spare - 12);
less(Map, Spare) when is_map(Map) -> less(maps:keys(Map), less(maps:values(Map), Spare - 16));
less(Bytes, Spare) when is_binary(Bytes) -> Spare - 16 - byte_size(Bytes);
less(_, Spare) -> Spare - 8.
