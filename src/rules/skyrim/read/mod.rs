//! From a player's words or buttons to a legal order.

mod advice;
mod offer;
mod typed;
