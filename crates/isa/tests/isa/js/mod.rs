mod assemble;
mod listing;
mod pausing;
mod rules;
