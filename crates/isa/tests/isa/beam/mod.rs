mod assemble;
mod code;
mod literals;
mod tables;
