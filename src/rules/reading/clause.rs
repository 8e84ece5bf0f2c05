//! Some words, read as one order.

use super::pattern::Taken;
use crate::rules::seam::Usage;
use crate::rules::seam::usage::{Part, Position};

/// What counts against a reading. The cheapest is taken.
pub mod cost {
    pub const COMMA: u32 = 1;
    /// Where the game has a usage for the same words, that knows more about the order.
    pub const LABEL: u32 = 1;
    pub const IDLE_PART: u32 = 1;
    pub const IMPLIED: u32 = 2;
    pub const SKIPPED_WORD: u32 = 3;
    pub const TALK: u32 = 4;
    pub const ORDER: u32 = 10;
    pub const INCOMPLETE: u32 = 24;
    /// An order runs on into the next sentence only if that makes no sense by itself.
    pub const FULL_STOP: u32 = 30;
    pub const AMENDMENT: u32 = 22;
    pub const UNKNOWN_NAME: u32 = 40;
    pub const UNREAD: u32 = 100;
    pub const UNREAD_WORD: u32 = 16;
}

/// What has been met so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seen {
    pub cost: u32,
    /// Where the verb ends.
    pub verb: Option<usize>,
    pub has_subject: bool,
    pub has_origin: bool,
    /// A part other than the subject and where it stands.
    pub has_part: bool,
    /// "I", or "me".
    pub has_person: bool,
    pub corrects: bool,
    /// The position of the list's number before it.
    pub item: Option<usize>,
    pub has_unknown: bool,
    pub is_incomplete: bool,
    pub has_me: bool,
    /// "Me" came after the verb, so no other target is implied.
    pub is_on_me: bool,
    /// A word has rounded the order off, so only a part that says what it is can follow.
    pub is_closed: bool,
    /// A name stood where only an object can, so no verb may follow: "Terence attacks" is no order.
    pub has_object: bool,
    /// A helper came with no subject, so none may follow: "will Tomoe rest" is a question.
    pub is_inverted: bool,
    pub needs_verb: bool,
    /// Something has led up to a "to" before the verb.
    pub has_lead: bool,
    /// The last thing met was a comma or a full stop.
    pub after_comma: bool,
    /// It was "and", or "I" after the verb, so only a part that says what it is can follow.
    pub is_open: bool,
}

impl Seen {
    pub fn has_content(self) -> bool {
        self.verb.is_some() || self.has_part
    }

    pub fn names_piece(self) -> bool {
        self.has_subject || self.has_origin
    }
}

#[derive(Clone)]
pub struct Clause<'a> {
    pub usage: &'a Usage,
    pub end: usize,
    pub seen: Seen,
    pub subject: Vec<Taken<'a>>,
    pub parts: Vec<(&'a Part, Vec<Taken<'a>>)>,
}

impl Clause<'_> {
    pub fn has(&self, option: &str) -> bool {
        let sets = |(part, _): &(&Part, _)| {
            part.option == Some(option) && part.position != Position::Added
        };
        self.parts.iter().any(sets) || self.usage.subject == Some(option) && self.seen.has_subject
    }

    /// The first option that it needs and lacks.
    pub fn lacks(&self) -> Option<&'static str> {
        self.usage.needs.iter().copied().find(|option| !self.has(option))
    }
}
