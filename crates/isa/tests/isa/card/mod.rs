mod assemble;
mod classes;
mod control;
mod listing;
mod operands;
mod pausing;
mod tables;
