mod assemble;
mod listing;
mod pausing;
mod reference;
mod rules;
