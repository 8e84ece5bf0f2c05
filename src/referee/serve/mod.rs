//! The way of a request: `parse` reads it, and `route` takes it to its handler and answers it.

pub mod autocomplete;
mod ends_turn;
mod option_picker;
mod parse;
mod press;
pub mod route;
mod sheet;

#[cfg(test)]
mod tests;
