//! What people read, built from cards and drawings.

pub mod chronicle;
mod message;
mod post;
mod transcript;

pub(crate) use message::MAX_ROWS;
pub use message::{
    Attachment, BUTTONS_IN_A_ROW, Button, File, Form, FormBox, ITEMS_IN_A_MENU, Item, Menu,
    Message, Row, Weight, merged,
};
pub(crate) use post::{Envelope, Live, PlayerCard, Post, run_on};
pub use transcript::{as_text, transcript};

pub use crate::compat::report::*;
pub(crate) use transcript::styled_transcript;
