%% A parse transform that gives AtomVM's option for heap growth to each call of spawn_opt/2.
-module(atomvm_spawns).
-export([parse_transform/2]).

parse_transform(Forms, Options) ->
    {d, 'SPAWNED_GROWTH', Growth} = lists:keyfind('SPAWNED_GROWTH', 2, Options),
    add(erl_parse:abstract({atomvm_heap_growth, Growth}), Forms).

add(Option, {call, At, {atom, _, spawn_opt} = Name, [Fun, Options]}) ->
    {call, At, Name, [add(Option, Fun), {cons, At, Option, Options}]};
add(Option, Form) when is_tuple(Form) ->
    list_to_tuple(add(Option, tuple_to_list(Form)));
add(Option, Forms) when is_list(Forms) ->
    [add(Option, Form) || Form <- Forms];
add(_, Leaf) ->
    Leaf.
