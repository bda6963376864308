-module(named_neighbour).
-export([greet/1]).

greet(Name) -> {hello, Name}.
