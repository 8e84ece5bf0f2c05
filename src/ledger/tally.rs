//! What a log says of the referee's own state: the stage of the war, seats, letters and options.

use std::collections::{BTreeMap, BTreeSet};

use super::replay::without_words;
use super::{Act, Entry, digest};
use crate::referee::Seals;
use crate::rules::seam::source::HouseOptions;
use crate::rules::seam::{Actor, Game, Outcome, Seat, options};
use crate::text::{Span, Style, spans, words};

/// Seats that were left in the lobby count too.
const MAX_SEATS: usize = 2000;
const MAX_SET_DICE: usize = 50;

#[derive(Clone, Copy, Default)]
pub(super) struct LoggedSeat {
    /// The member who was put in it last, unless that was a computer.
    pub member: Option<u32>,
    /// The last member to hold it.
    pub last: Option<u32>,
    pub gone: bool,
}

#[derive(Default)]
pub(super) struct Tally {
    pub started: bool,
    pub ended: bool,
    pub outcome: Option<Outcome>,
    pub can_undo: bool,
    pub turn_seconds: u32,
    pub seats: Vec<LoggedSeat>,
    /// The letters that wait for the close, each added by [`with_letter`].
    pub letters: String,
    pub treaties: Seals,
    /// The house options that the GM has set, with their values.
    pub options: BTreeMap<String, String>,
    /// The fingerprint of each act in which the GM rolled.
    pub gm_rolls: BTreeSet<String>,
}

/// The fingerprint of some letters and one more.
pub(super) fn with_letter(letters: &str, from: Seat, to: Seat, text: &str) -> String {
    // A key that is withheld from the log has zeros in front in the state.
    let text =
        words::rewrite(text, |key, rest| (key.trim_start_matches('0').to_owned(), rest.to_owned()));
    digest(&format!("{letters}|{}|{}|{text}", from.0, to.0))
}

/// The member whose name this is.
pub(super) fn member_named(player: &str) -> Option<u32> {
    words::keys(player).next()?.strip_prefix('m')?.parse().ok()
}

impl Tally {
    /// Refuses an act that the referee would not have logged here. Call it before the rules see it.
    pub fn follow(&mut self, number: usize, entry: &Entry) -> Result<(), &'static str> {
        if !self.allows(number, &entry.act) {
            return Err("the referee does not allow it here");
        }
        match &entry.act {
            Act::Join { seat, joining, .. } => self.seat(*seat, &joining.player),
            Act::HandOver { seat, player } => self.seat(*seat, player),
            Act::Leave { seat } => self.seats[usize::from(seat.0)].gone = true,
            Act::Start { .. } => self.started = true,
            Act::Letter { from, to, text } => {
                self.letters = with_letter(&self.letters, *from, *to, text)
            }
            Act::Gm { what } if !entry.rolls.is_empty() => {
                self.gm_rolls.insert(digest(&without_words(what)));
            }
            Act::Gm { what } => self.options.extend(option_set_by(what)),
            Act::Undo | Act::Import { .. } => self.can_undo = false,
            Act::End { outcome } => {
                (self.ended, self.outcome, self.can_undo) = (true, outcome.clone(), false);
            }
            _ => {}
        }
        self.treaties.follow(&entry.events);
        if entry.checkpoint {
            self.can_undo = true;
            self.letters.clear();
        }
        self.turn_seconds = entry.turn_seconds;
        Ok(())
    }

    fn allows(&self, number: usize, act: &Act) -> bool {
        let exists = |seat: &Seat| usize::from(seat.0) < self.seats.len();
        match act {
            Act::Create { .. } => number == 0,
            Act::Gm { .. } | Act::Notice => true,
            _ if self.ended => false,
            Act::Option { .. } | Act::Start { .. } => !self.started,
            Act::Join { seat, stir, .. } => {
                usize::from(seat.0) <= self.seats.len().min(MAX_SEATS - 1)
                    && stir.is_some() != self.started
            }
            Act::Leave { seat } => !self.started && exists(seat),
            Act::HandOver { seat, .. } | Act::Order { by: Actor::Seat(seat), .. } => exists(seat),
            Act::Ready { seat } => self.started && exists(seat),
            Act::Letter { from, to, .. } => self.started && exists(from) && exists(to),
            Act::Close { .. } | Act::Concede { .. } => self.started,
            Act::SetDice { dice } => dice.len() <= MAX_SET_DICE,
            Act::Undo => self.can_undo,
            Act::Order { .. } | Act::Edit { .. } | Act::End { .. } | Act::Import { .. } => true,
        }
    }

    fn seat(&mut self, seat: Seat, player: &str) {
        let (index, member) = (usize::from(seat.0), member_named(player));
        self.seats.resize(self.seats.len().max(index + 1), LoggedSeat::default());
        let last = member.or(self.seats[index].last);
        self.seats[index] = LoggedSeat { member, last, gone: false };
    }

    /// An undo takes away the seats that have been added since the close.
    pub fn undo_to(&mut self, game: &dyn Game) {
        for (seat, logged) in (0..).map(Seat).zip(&mut self.seats) {
            logged.gone |= game.place(seat).is_none();
        }
    }
}

/// The log has a house option only as a sentence, with its name as code and its value in bold.
fn option_set_by(what: &str) -> Option<(String, String)> {
    let spans = spans(what.get(..what.floor_char_boundary(300))?);
    let styled = |wanted: fn(&Style) -> bool| {
        spans.iter().find_map(|span| match span {
            Span::Text(text, style) if wanted(style) => Some(text.clone()),
            _ => None,
        })
    };
    let (name, value) = (styled(|style| style.code)?, styled(|style| style.bold)?);
    let is_house = options::list(&HouseOptions::default()).iter().any(|(known, _)| *known == name);
    is_house.then_some((name, value))
}
