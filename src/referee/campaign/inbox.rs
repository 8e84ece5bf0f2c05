//! What waits for the GM. This is a stored format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::referee::ids::{MemberId, stamp};
use crate::rules::seam::{Audience, Seat, SideId};
use crate::store::Millis;
use crate::text::plain;

pub const MAX_ITEMS: usize = 2000;
/// Of one item.
pub const MAX_ROLLS: usize = 5;
/// Of one answer.
pub const MAX_CHANGES: usize = 8;
/// Of the answers that wait for a close.
pub const MAX_QUEUED: usize = 25;
/// A deed that has no answer after so many rounds lapses.
pub const LAPSE_ROUNDS: u32 = 3;
/// Of any one text that an import brings.
const MAX_TEXT_CHARS: usize = 6000;
const MAX_AUDIENCES: usize = 64;

/// The number by which a button names something. It is no count, which would tell of what others send.
pub fn key_of(text: &str) -> u32 {
    u32::from_str_radix(&stamp(text)[..6], 16).unwrap_or_default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Deed,
    Question,
    /// Of this seat's speech.
    Report(Seat),
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Deed => "deed",
            Self::Question => "question",
            Self::Report(_) => "report",
        }
    }
}

/// Whom the GM's words are for. Who that is, is worked out as they are told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hearers {
    /// Whoever is being answered, and nobody else.
    #[default]
    Sender,
    Seat(Seat),
    With(Seat),
    /// Everyone at the place whose name has this key.
    At(u32),
    Side(SideId),
    These(Vec<Audience>),
}

/// A new value for a piece's field. The piece is found by its name, since a close may move its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub piece: String,
    pub field: String,
    pub to: NewValue,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NewValue {
    Is(String),
    /// So much more than it is by then.
    Plus(i32),
}

/// An answer that has not been told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub by: MemberId,
    pub text: Option<String>,
    /// As the GM wrote them.
    pub changes: Option<String>,
    pub to: Hearers,
    /// The changes as they were read, once it waits for the close.
    pub queued: Option<Vec<Change>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub key: u32,
    pub kind: Kind,
    pub member: MemberId,
    /// The seat that they held when they sent it.
    pub seat: Option<Seat>,
    pub text: String,
    /// Its first words, for lists. Stored words cannot be shortened, so these have a row of their own.
    pub gist: String,
    pub place: String,
    pub round: u32,
    /// The GMs with a seat whom its sender lets read it.
    pub shared_with: Vec<MemberId>,
    /// How each of the GM's rolls for it fell, as the log has it.
    pub rolls: Vec<String>,
    pub draft: Option<Draft>,
    /// The GMs are to hear of it in this transaction.
    #[serde(skip)]
    pub is_new: bool,
}

impl Item {
    pub fn queued(&self) -> Option<&[Change]> {
        self.draft.as_ref()?.queued.as_deref()
    }

    fn fits(&self, sides: usize, seats: usize) -> bool {
        let exists = |seat: &Seat| usize::from(seat.0) < seats;
        let is_from_a_seat = match self.kind {
            Kind::Deed => self.seat.is_some(),
            Kind::Question => true,
            Kind::Report(speaker) => exists(&speaker),
        };
        let reaches = self.draft.as_ref().is_none_or(|draft| match &draft.to {
            Hearers::Sender | Hearers::At(_) => true,
            Hearers::Seat(seat) | Hearers::With(seat) => exists(seat),
            Hearers::Side(side) => side.index() < sides,
            Hearers::These(audiences) => audiences.len() <= MAX_AUDIENCES,
        });
        let changes = self.queued().unwrap_or_default();
        let values = changes.iter().filter_map(|change| match &change.to {
            NewValue::Is(value) => Some(value),
            NewValue::Plus(_) => None,
        });
        let mut texts = [&self.text, &self.gist, &self.place]
            .into_iter()
            .chain(&self.rolls)
            .chain(self.draft.iter().flat_map(|draft| draft.text.iter().chain(&draft.changes)))
            .chain(changes.iter().flat_map(|change| [&change.piece, &change.field]))
            .chain(values);
        is_from_a_seat
            && reaches
            && self.seat.iter().all(exists)
            && self.rolls.len() <= MAX_ROLLS
            && changes.len() <= MAX_CHANGES
            && texts.all(|text| plain(text).chars().count() <= MAX_TEXT_CHARS)
    }
}

/// A fight or a meeting that the GM may want to narrate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    pub key: u32,
    pub title: String,
    pub to: Hearers,
    pub round: u32,
    /// It is kept until it is old all the same, so that it does not come again.
    pub is_narrated: bool,
    /// It is worth a notification in this transaction.
    #[serde(skip)]
    pub is_new: bool,
}

/// The list in a GM's DM.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shown {
    pub stamp: String,
    pub is_empty: bool,
    /// When it last made a sound.
    pub called: Option<Millis>,
    /// The number that each line has been given, by its key.
    pub numbers: BTreeMap<u32, u32>,
    pub last_number: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Inbox {
    /// The oldest first.
    pub items: Vec<Item>,
    /// Those that were answered at the last close, which an undo queues again.
    pub told: Vec<Item>,
    /// How many items each member has sent in this turn.
    pub sent: BTreeMap<MemberId, u32>,
    pub cues: Vec<Cue>,
    /// The GMs who want none.
    pub without_cues: BTreeSet<MemberId>,
    pub shown: BTreeMap<MemberId, Shown>,
    /// The changes of the answers that this transaction's close has told, until they are made.
    #[serde(skip)]
    pub due: Vec<Vec<Change>>,
}

impl Inbox {
    /// Stores a changed copy of an item, unless it has been taken out meanwhile.
    pub fn put_back(&mut self, item: Item) {
        if let Some(stored) = self.items.iter_mut().find(|stored| stored.key == item.key) {
            *stored = item;
        }
    }

    pub fn take(&mut self, key: u32) -> Option<Item> {
        let index = self.items.iter().position(|item| item.key == key)?;
        Some(self.items.remove(index))
    }

    /// Bounds what an import has brought, and drops what was so only in its old channel.
    pub fn cut_to(&mut self, sides: usize, seats: usize) {
        let (mut items, mut keys) = (std::mem::take(&mut self.items), BTreeSet::new());
        items.retain(|item| item.fits(sides, seats) && keys.insert(item.key));
        items.truncate(MAX_ITEMS);
        let drafts = items.iter_mut().filter_map(|item| item.draft.as_mut());
        for draft in drafts.filter(|draft| draft.queued.is_some()).skip(MAX_QUEUED) {
            draft.queued = None;
        }
        // Its GMs are new, and so is what they may read.
        items.iter_mut().for_each(|item| item.shared_with.clear());
        *self = Self { items, ..Self::default() };
    }
}
