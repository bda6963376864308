%% What an app keeps in the device's flash. See docs/messages-and-data.md.
-module(mote_store).

-export([get/1, get/2, put/2, remove/1, keys/0]).
-compile({no_auto_import, [get/1, put/2]}).

%% From 1 to 64 bytes of UTF-8.
-type key() :: mote_data:text().
-type error() :: {error, over_quota | too_large | full | failed | no_memory | no_store}.

%% crates/kernel/src/store.rs has the operations and the failures in the same order.
-define(GET, 0).
-define(SET, 1).
-define(REMOVE, 2).
-define(KEY_AFTER, 3).
-define(FAILURES, {over_quota, too_large, full, failed, no_memory, no_store}).
-define(DONE, 6).

-spec get(key()) -> {ok, mote_data:data()} | {error, not_found | malformed} | error().
get(Key) ->
    case ask(?GET, key(Key), <<>>) of
        {ok, Bytes} -> mote_data:decode(Bytes);
        ok -> {error, not_found};
        Error -> Error
    end.

%% Gives the value itself, and raises any error other than `not_found'.
-spec get(key(), Default) -> mote_data:data() | Default.
get(Key, Default) ->
    case get(Key) of
        {ok, Value} -> Value;
        {error, not_found} -> Default;
        {error, Reason} -> error(Reason, [Key, Default])
    end.

%% Returns once the firmware has written it.
-spec put(key(), mote_data:data()) -> ok | error().
put(Key, Value) -> ask(?SET, key(Key), mote_data:encode(Value)).

-spec remove(key()) -> ok | error().
remove(Key) -> ask(?REMOVE, key(Key), <<>>).

%% In the order of their bytes.
-spec keys() -> {ok, [binary()]} | error().
keys() -> keys_after(<<>>, []).

-spec keys_after(binary(), [binary()]) -> {ok, [binary()]} | error().
keys_after(Previous, Keys) ->
    case ask(?KEY_AFTER, Previous, <<>>) of
        {ok, Key} ->
            %% The flash still names keys that were lately removed.
            case ask(?GET, Key, <<>>) of
                {ok, _} -> keys_after(Key, [Key | Keys]);
                ok -> keys_after(Key, Keys);
                Error -> Error
            end;
        ok ->
            {ok, lists:reverse(Keys)};
        Error ->
            Error
    end.

-spec key(key()) -> binary().
key(Key) when is_atom(Key); is_binary(Key) ->
    case mote_data:text(Key) of
        Text when byte_size(Text) >= 1, byte_size(Text) =< 64 -> Text;
        _ -> error({bad_key, Key})
    end;
key(Key) ->
    error({bad_key, Key}).

-spec ask(0..3, binary(), binary()) -> ok | {ok, binary()} | error().
ask(Operation, Key, Value) ->
    case mote_vm:ask_store(<<Operation, (byte_size(Key)), Key/binary, Value/binary>>) of
        Bytes when is_binary(Bytes) -> {ok, Bytes};
        ?DONE -> ok;
        Failure -> {error, element(Failure + 1, ?FAILURES)}
    end.
