mod assemble;
mod classes;
mod control;
mod listing;
mod mutation;
mod operands;
mod pausing;
mod tables;
