//! How an event is shown, and what it adds to a war's tally. Neither is logged.

use super::{Audience, Card, Event, Seat, SideId, Sighting};

/// What a card is to its post.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Part {
    /// It is added to what has been told.
    #[default]
    News,
    /// It heads a live post, in place of the last such card.
    Lead,
    /// It is not posted. `/history` has it, and the post gets a button that leads there.
    Detail,
    /// It is only logged, since its readers get it in another way.
    Unposted,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Manner {
    /// The name of its live post: see [`Rules::post_of`](super::Rules::post_of).
    pub post: Option<String>,
    pub part: Part,
    /// Whether it is worth a notification.
    pub alerts: bool,
}

/// An event, and how it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Telling {
    pub(crate) to: Audience,
    pub(crate) card: Card,
    pub(crate) manner: Manner,
}

impl Telling {
    pub(crate) fn new(to: Audience, card: Card) -> Self {
        Self { to, card, manner: Manner::default() }
    }

    /// Adds it to the end of a live post. A card with no title continues the one before it.
    pub(crate) fn in_post(mut self, name: impl Into<String>) -> Self {
        self.manner.post = Some(name.into());
        self
    }

    /// Puts it at the head of a live post, to say how things stand.
    pub(crate) fn leading(mut self, name: impl Into<String>) -> Self {
        self.manner.part = Part::Lead;
        self.in_post(name)
    }

    /// Keeps it behind a button, as arithmetic that is too long to post.
    pub(crate) fn in_detail(mut self) -> Self {
        self.manner.part = Part::Detail;
        self
    }

    /// Marks something that has befallen a seat, or that the GM must decide. Its title is what
    /// their phone shows.
    pub(crate) fn alerting(mut self) -> Self {
        self.manner.alerts = true;
        self
    }
}

impl From<Event> for Telling {
    fn from(Event { to, card }: Event) -> Self {
        Self::new(to, card)
    }
}

/// What is counted for the casualties and the honours at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// Its own troops that fell.
    Lost,
    /// The enemy's troops that fell to it.
    Felled,
    PlacesTaken,
    FightsWon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Feat {
    pub side: SideId,
    /// `None` for a garrison, or anything else that no seat leads.
    pub seat: Option<Seat>,
    pub score: Score,
    pub amount: u32,
}

/// What a step said that its [`Record`](super::Record) has no place for.
#[derive(Debug, Default)]
pub(crate) struct Asides {
    /// By the index of the event, for those that are not plain news.
    pub manners: Vec<(usize, Manner)>,
    pub feats: Vec<Feat>,
    pub sightings: Vec<Sighting>,
    /// Each side that began a fight or took something by force, with the side that it fell on.
    pub attacks: Vec<(SideId, SideId)>,
    /// How many of those came before a new round, if the step ran on into one.
    pub new_round: Option<usize>,
}

/// How a war stands at its end, when nothing is secret any more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reckoning {
    /// Each side with what it has, such as "6 towns, 46 troops", the best placed first.
    pub standings: Vec<(SideId, String)>,
    /// A few words on each leader or hero who is dead or captive.
    pub fallen: Vec<String>,
    /// A sentence to each seat on what has become of it.
    pub fates: Vec<(Seat, String)>,
    /// What its losses are counted in, in the singular: "troop".
    pub loss_noun: &'static str,
    /// What it takes, in the singular: "town".
    pub place_noun: &'static str,
    pub(crate) cues: Cues,
}

/// The phrases by which the chronicle knows what mattered, since a log holds only cards. In one, `*`
/// stands for any text and `\n` for the start of a line. It starts with `!` if it is ill news for the side
/// that the line names first. Keep a phrase that an older log may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cues {
    pub betrayals: &'static [&'static str],
    /// The weightiest first.
    pub news: &'static [&'static str],
}
