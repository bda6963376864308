%% The call that `proc_lib` makes. OTP's own would bring `erpc` into every program.
-module(mote_rpc).
-mote_provides(rpc).

-export([call/4]).

-spec call(node(), module(), atom(), list()) -> term().
call(Node, Module, Name, Arguments) when Node =:= node() ->
    try
        apply(Module, Name, Arguments)
    catch
        throw:Value -> Value;
        exit:Reason -> {badrpc, {'EXIT', Reason}};
        error:Reason:Trace -> {badrpc, {'EXIT', {Reason, Trace}}}
    end;
call(_, _, _, _) ->
    {badrpc, nodedown}.
