mod beam;
mod card;
mod js;
mod reference;
mod verdicts;
