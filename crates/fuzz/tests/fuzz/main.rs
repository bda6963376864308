mod erlang;
mod surveys;
