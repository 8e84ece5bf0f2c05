//! One step of a game: dice go in, events come out.

use serde::{Deserialize, Serialize};

use super::{Asides, Audience, Card, Event, Feat, Manner, Seat, SideId, Sighting, Telling};
use crate::rules::dice::{Cause, Dice, PlayingCard};

/// One throw of fortune, for the chronicle's tally. Both figures are in thousandths of a success.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Luck {
    pub seat: Seat,
    pub expected: u16,
    pub got: u16,
}

/// All that a step said.
#[derive(Debug, Default)]
pub struct Record {
    pub events: Vec<Event>,
    pub maps: Vec<Audience>,
    pub luck: Vec<Luck>,
}

pub struct Step<'a> {
    dice: &'a mut dyn Dice,
    /// Absent while computer players look ahead, so that no text is built.
    record: Option<&'a mut Record>,
    /// Present only in live play.
    asides: Option<&'a mut Asides>,
    turn_seconds: u32,
}

impl<'a> Step<'a> {
    pub fn new(dice: &'a mut dyn Dice, record: &'a mut Record, turn_seconds: u32) -> Self {
        Self { dice, record: Some(record), asides: None, turn_seconds }
    }

    pub(crate) fn with_asides(self, asides: &'a mut Asides) -> Self {
        Self { asides: Some(asides), ..self }
    }

    /// A step that nobody watches, in a game of daily turns.
    pub fn unwatched(dice: &'a mut dyn Dice) -> Self {
        Self { dice, record: None, asides: None, turn_seconds: 24 * 60 * 60 }
    }

    /// The same step, for a shorter time.
    pub(crate) fn reborrow(&mut self) -> Step<'_> {
        Step {
            dice: self.dice,
            record: self.record.as_deref_mut(),
            asides: self.asides.as_deref_mut(),
            turn_seconds: self.turn_seconds,
        }
    }

    /// Rolls a die of the rulebook, from 1 to `sides`. A script's `dice` line sets these.
    /// Secret rolls need a `purpose` of their own, so that they move no public roll.
    pub fn roll(&mut self, sides: u32, purpose: &'static str, piece: u32) -> u32 {
        self.dice.roll(sides.max(1), Cause { purpose, piece })
    }

    /// Picks an index below `len` where the rulebook says "at random" and names no die.
    pub fn pick(&mut self, len: usize, purpose: &'static str, piece: u32) -> usize {
        if len < 2 { 0 } else { self.dice.pick(len, Cause { purpose, piece }) }
    }

    /// Takes a card at random out of `deck`, which needs no shuffling. A script's `cards` line sets
    /// these.
    pub fn draw(
        &mut self,
        deck: &mut Vec<PlayingCard>,
        purpose: &'static str,
        piece: u32,
    ) -> Option<PlayingCard> {
        (!deck.is_empty()).then(|| deck.remove(self.dice.draw(deck, Cause { purpose, piece })))
    }

    /// See [`Dice::cut_short`].
    pub(crate) fn cut_short(&mut self) -> bool {
        self.dice.cut_short()
    }

    /// Whether anyone reads the events. It may spare work on text, and must never change the state.
    pub fn is_watched(&self) -> bool {
        self.record.is_some()
    }

    pub fn tell(&mut self, to: Audience, card: impl FnOnce() -> Card) {
        if let Some(record) = &mut self.record {
            record.events.push(Event { to, card: card() });
        }
    }

    pub(crate) fn tell_so(&mut self, Telling { to, card, manner }: Telling) {
        if let (Some(record), Some(asides)) = (&self.record, &mut self.asides)
            && manner != Manner::default()
        {
            asides.manners.push((record.events.len(), manner));
        }
        self.tell(to, || card);
    }

    /// Counts something towards the casualties and the honours at the end.
    pub(crate) fn tally(&mut self, feat: Feat) {
        if let Some(asides) = self.asides.as_mut().filter(|_| feat.amount > 0) {
            asides.feats.push(feat);
        }
    }

    /// Notes that one side has used force on another, which may break a treaty.
    pub(crate) fn attack(&mut self, by: SideId, on: SideId) {
        if let Some(asides) = self.asides.as_mut().filter(|it| !it.attacks.contains(&(by, on))) {
            asides.attacks.push((by, on));
        }
    }

    pub(crate) fn saw(&mut self, sightings: impl FnOnce() -> Vec<Sighting>) {
        if let Some(asides) = &mut self.asides {
            asides.sightings.extend(sightings());
        }
    }

    /// Notes that what follows is of the next round, by which a treaty may have run out.
    pub(crate) fn new_round(&mut self) {
        if let Some(asides) = &mut self.asides {
            asides.new_round.get_or_insert(asides.attacks.len());
        }
    }

    pub fn note(&mut self, to: Audience, line: impl FnOnce() -> String) {
        self.tell(to, || Card::note(line()));
    }

    /// Ends that audience's post with the map of its own view, as it is after this step.
    pub fn show_map(&mut self, to: Audience) {
        if let Some(record) = &mut self.record {
            record.maps.push(to);
        }
    }

    /// Notes how a seat's roll went: `expected` and `got` run from 0 (worst) to 1 (best).
    pub fn luck(&mut self, seat: Seat, expected: f64, got: f64) {
        let thousandths = |share: f64| (share.clamp(0.0, 1.0) * 1000.0).round() as u16;
        if let Some(record) = &mut self.record {
            record.luck.push(Luck { seat, expected: thousandths(expected), got: thousandths(got) });
        }
    }

    /// How long a turn of this campaign lasts.
    pub fn turn_seconds(&self) -> u32 {
        self.turn_seconds
    }
}
