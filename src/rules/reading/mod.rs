//! The reader of typed orders, for every game. It knows English, and a [`Vocabulary`] tells it the
//! rest.
//!
//! | File | Job |
//! | --- | --- |
//! | `markup`, `words` | From a message to words |
//! | `english`, `phrasebook`, `referee`, `lexicon`, `text` | What each word could be |
//! | `pattern`, `clause`, `walk` | Matching one order |
//! | `segments` | Cutting the message into orders and the rest |
//! | `asides`, `neighbours`, `doubts` | What the rest is, and which orders it puts in doubt |
//! | `commands`, `guesses` | What each order means, or might |
//! | `lines` | All that, line by line |
//!
//! It sees no state, and changes nothing. The referee tries its readings on a view.
//!
//! [`Vocabulary`]: super::seam::Vocabulary

mod asides;
mod clause;
mod commands;
mod doubts;
mod english;
mod guesses;
mod lexicon;
mod lines;
pub mod markup;
mod neighbours;
mod pattern;
mod phrasebook;
pub mod referee;
mod segments;
mod text;
mod walk;
mod words;

pub use commands::Reading;
pub use english::{Doubt, is_small};
pub use lexicon::Lexicon;
pub use lines::{Item, Line, Sense, Talk, read};
pub use phrasebook::Phrasebook;
pub use words::keys;
