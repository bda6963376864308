mod differential;
mod driver;
mod generator;
mod limits;
mod matching;
mod robustness;
mod syntax;
