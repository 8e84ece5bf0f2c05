//! The shape that every built-in rule set has: one small trait for each of its files.
//!
//! | File | Trait | Job |
//! | --- | --- | --- |
//! | `mod.rs` | [`RuleSet`] | The game's types |
//! | `info.rs` | | Its verbs, roles and built-in scenarios |
//! | `state`, `order`, `event` | | The data: what is, what is asked, and what happened |
//! | `scenario` | [`Setup`], [`Wording`] | From a file to a lobby, the house options, and what can be renamed |
//! | `lobby` | [`Lobby`] | Sides, seats and rooms |
//! | `play/` | [`Play`] | Resolving orders and closing windows |
//! | `presence` | [`Presence`] | Who is with whom, and who sees an order happen |
//! | `odds` | | Exact chances, as numbers |
//! | `fields` | [`Edit`] | What the GM can read and set |
//! | `view` | [`Views`] | What each viewer knows |
//! | `parse` | [`Parse`] | From a command to an order |
//! | `check` | [`Check`] | The one test of legality |
//! | `offers` | [`Offers`] | Legal orders, menus and suggestions |
//! | `map` | [`Draw`] | The picture |
//! | `computer` | [`Computer`] | Computer players |
//! | `text/` | [`EventText`], [`OrderText`], [`Phrases`], [`RefusalText`], [`StatusText`], [`OddsText`] | All prose |
//!
//! A type with all of these is [`Rules`](super::seam::Rules), which explains each function that has
//! the same name here. The traits are `pub` only because that impl names them: this module is private.

mod assemble;
#[cfg(test)]
pub(crate) mod laws;
mod resolution;
mod state;
mod text;
mod view;
mod wording;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::resolution::Resolution;
pub(crate) use self::state::{Edit, Lobby, Play, Presence, Setup};
pub(crate) use self::text::{EventText, OddsText, OrderText, Phrases, RefusalText, StatusText};
pub(crate) use self::view::{Check, Computer, Draw, Offers, Parse, Views};
pub(crate) use self::wording::Wording;
use super::seam::Info;

pub trait RuleSet: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static {
    const INFO: &'static Info;

    type View: Debug + PartialEq + Send + Sync + 'static;
    type Order: Clone + Debug + PartialEq + Serialize + DeserializeOwned;
    /// Why an order is not allowed, as data.
    type Illegal: Debug;
    /// Something that happened, as data. It is told after the whole step, so it carries every
    /// figure that the rest of the step might change.
    type Event: Debug;
    type Options: Serialize + DeserializeOwned;
    type Piece: Copy;
}
