//! The lobby's one post.

use super::{cards, joining};
use crate::referee::campaign::Campaign;
use crate::report::Message;

pub fn message(campaign: &Campaign) -> Message {
    joining::with_join_controls(Message::card(cards::lobby(campaign)), campaign)
}
