//! The way of a request: `parse` reads it, `queue` finds it a worker and commits what it changes, and
//! `route` takes it to its handler.

mod attached;
pub mod autocomplete;
mod edits;
mod ends_turn;
mod lines;
mod option_picker;
mod parse;
mod press;
pub mod queue;
mod route;
mod sheet;

#[cfg(test)]
mod tests;
