//! The back end: the code that it makes, what that code does, and what it refuses.

mod applets;
mod behaviour;
mod card;
mod classes;
mod differential;
mod generator;
mod inner;
mod java;
mod limits;
mod listings;
mod support;
