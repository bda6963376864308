mod beam;
mod js;
mod reference;
mod verdicts;
