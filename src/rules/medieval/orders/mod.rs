//! From a player's words or buttons to a legal order.

pub mod legal;
pub mod offers;
pub mod read;
pub mod suggest;
mod table;
