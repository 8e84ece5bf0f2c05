//! Playing a log again under the present rules, with the dice that it records.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::Value;

use super::world::Edits;
use super::{Act, AuditError, Entry, GM_ROLL, GM_ROLLED, Roll, perform};
use crate::rules::Registry;
use crate::rules::dice::{CUT_SHORT, Cause, Dice};
use crate::rules::seam::{Card, Event, Game, Outcome, Record, Step, Tone, WindowId};
use crate::text::{faces, words};

/// Dice that repeat the rolls of one log entry.
struct RecordedDice<'a> {
    rolls: std::slice::Iter<'a, Roll>,
    /// Every roll so far was the one that the rules asked for.
    in_step: bool,
}

impl Dice for RecordedDice<'_> {
    fn pick(&mut self, len: usize, cause: Cause) -> usize {
        let asked = (cause.purpose, cause.piece, len);
        let roll = self
            .rolls
            .next()
            .filter(|roll| (roll.purpose.as_str(), roll.piece, roll.sides as usize) == asked);
        self.in_step &= roll.is_some();
        // After a mismatch any faces will do; they vary so that a re-rolled tie ends.
        roll.map_or_else(
            || rand::random_range(0..len),
            |roll| (roll.value as usize).clamp(1, len) - 1,
        )
    }

    fn cut_short(&mut self) -> bool {
        let was_cut =
            self.rolls.as_slice().first().is_some_and(|roll| roll.purpose == CUT_SHORT.purpose);
        if was_cut {
            self.pick(1, CUT_SHORT);
        }
        // A forged log must not keep a fight going beyond the rolls that it holds.
        was_cut || !self.in_step
    }
}

/// How a war can end when the rules have not ended it. This is a stored format.
const ENDED_BY_THE_GM: &str = "ended by the GM";
const AGREED_DRAW: &str = "agreed draw";

const NOT_ALLOWED: &str = "the rules do not allow it";
const MAX_NAME_BYTES: usize = 1000;
const MAX_OPTION_BYTES: usize = 32 << 10;

/// A game that follows a log, entry by entry.
pub(super) struct Replay {
    pub game: Box<dyn Game>,
    checkpoint: Option<Box<dyn Game>>,
    started: bool,
    /// How many entries report something other than these rules would. Wording may change from one
    /// release to the next, so this is no fault.
    pub reworded: usize,
}

impl Replay {
    pub fn new(game: Box<dyn Game>) -> Self {
        Self { game, checkpoint: None, started: false, reworded: 0 }
    }

    /// Plays an entry, or says what is wrong with it.
    pub fn follow(&mut self, entry: &Entry) -> Result<(), String> {
        if entry.turn != self.game.turn() {
            return Err(format!("the rules are in turn {} here", self.game.turn()));
        }
        if self.brings_a_long_text(&entry.act) {
            return Err("it has a name that is longer than any may be".into());
        }
        // A forged order may name a piece that does not exist.
        let played = catch_unwind(AssertUnwindSafe(|| self.play(entry)));
        Ok(played.unwrap_or(Err(NOT_ALLOWED))?)
    }

    fn play(&mut self, entry: &Entry) -> Result<(), &'static str> {
        let mut window = None;
        match &entry.act {
            Act::Order { .. } | Act::Close { .. } | Act::Edit { .. } | Act::Concede { .. } => {
                window = if self.started { self.turn_window() } else { None };
            }
            Act::Start { .. } => self.started = true,
            Act::Undo => self.game = self.checkpoint.take().ok_or("there was no close to undo")?,
            Act::End { outcome } if !self.may_end_in(outcome.as_ref()) => {
                return Err("the war did not end so");
            }
            _ => {}
        }
        if entry.checkpoint {
            self.checkpoint = Some(self.game.copy());
        }
        let for_rules = if is_the_gms_roll(entry) { &[] } else { &entry.rolls[..] };
        let mut dice = RecordedDice { rolls: for_rules.iter(), in_step: true };
        let mut record = Record::default();
        let mut step = Step::new(&mut dice, &mut record, entry.turn_seconds);
        perform(self.game.as_mut(), &entry.act, &mut step).map_err(|_| NOT_ALLOWED)?;
        if !dice.in_step || dice.rolls.len() != 0 {
            return Err("its rolls are not the ones that the rules call for");
        }
        if entry.checkpoint != (window.is_some() && window != self.turn_window()) {
            return Err("it is wrong about whether it ended a turn");
        }
        // The referee's own notices follow the rules' reports.
        let is_told = record.events.len() <= entry.events.len()
            && record.events.iter().zip(&entry.events).all(|(ours, logged)| is_same(ours, logged));
        self.reworded += usize::from(!is_told || record.luck != entry.luck);
        Ok(())
    }

    /// The rules may repeat a name in every line of a report, so a long one must be the scenario's.
    fn brings_a_long_text(&self, act: &Act) -> bool {
        let mut texts = Vec::new();
        match act {
            Act::Join { joining, .. } => {
                texts.extend(joining.name.iter().chain([&joining.player, &joining.role]))
            }
            Act::HandOver { player, .. } => texts.push(player),
            Act::Edit { field, value, .. } => texts.extend([field, value]),
            Act::Option { name, value } => return name.len() + value.len() > MAX_OPTION_BYTES,
            Act::Order { order, .. } => strings_in(order, &mut texts),
            _ => {}
        }
        texts.retain(|text| text.len() > MAX_NAME_BYTES);
        let is_new = |state: String| {
            texts.iter().any(|text| !state.contains(&Value::from(text.as_str()).to_string()))
        };
        !texts.is_empty() && (texts.len() > 100 || self.game.save().map_or(true, is_new))
    }

    fn turn_window(&self) -> Option<WindowId> {
        let open = if self.game.outcome().is_some() { Vec::new() } else { self.game.windows() };
        open.into_iter().find(|window| window.is_turn()).map(|window| window.id)
    }

    /// The outcome that the rules have come to.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().filter(|_| self.started)
    }

    fn may_end_in(&self, logged: Option<&Outcome>) -> bool {
        match (self.outcome(), logged) {
            (Some(ours), Some(logged)) => {
                (&ours.winners, &ours.how) == (&logged.winners, &logged.how)
            }
            (ours, None) => ours.is_none(),
            (None, Some(logged)) => match (logged.how.as_str(), &logged.winners[..]) {
                (ENDED_BY_THE_GM | AGREED_DRAW, []) => true,
                (ENDED_BY_THE_GM, [side]) => side.index() < self.game.sides().len(),
                _ => false,
            },
        }
    }
}

/// The rules call for none of its dice, so they are checked against the seed alone.
fn is_the_gms_roll(entry: &Entry) -> bool {
    let is_hers = |roll: &Roll| roll.purpose == GM_ROLL.purpose && roll.piece == GM_ROLL.piece;
    matches!(&entry.act, Act::Gm { what } if what.starts_with(GM_ROLLED))
        && entry.rolls.iter().all(is_hers)
}

fn strings_in<'a>(value: &'a Value, all: &mut Vec<&'a String>) {
    match value {
        Value::String(text) => all.push(text),
        Value::Array(items) => items.iter().for_each(|item| strings_in(item, all)),
        Value::Object(fields) => fields.values().for_each(|item| strings_in(item, all)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

/// A text with people's words and their keys taken out, since a replay has neither.
pub(super) fn without_words(text: &str) -> String {
    words::rewrite(text, |_, _| Default::default())
}

fn is_same(ours: &Event, logged: &Event) -> bool {
    let text = |card: &Card| {
        // The referee adds a speaker's portrait.
        let title = faces::speaker_in(&card.title).unwrap_or(&card.title).to_owned();
        serde_json::to_string(&Card { title, ..card.clone() }).ok().map(|json| without_words(&json))
    };
    // The GM's story takes the place of an opening.
    let gives_way = ours.card.tone == Tone::Opening;
    ours.to == logged.to
        && (gives_way || ours.card == logged.card || text(&ours.card) == text(&logged.card))
}

/// Replays a log and returns the game. `each` is called after every entry, with its number.
pub fn replay(
    registry: &Registry,
    entries: &[Entry],
    mut each: impl FnMut(usize, &dyn Game),
) -> Result<Box<dyn Game>, AuditError> {
    let Some(Entry { act: Act::Create { scenario, .. }, .. }) = entries.first() else {
        return Err(AuditError::at(0, "the log does not begin with a campaign's creation"));
    };
    let (_, game) =
        registry.open(scenario).map_err(|_| AuditError::at(0, "its scenario cannot be opened"))?;
    let (mut replay, mut edits) = (Replay::new(game), Edits::default());
    for (number, entry) in entries.iter().enumerate() {
        replay.follow(entry).map_err(|what| AuditError::at(number, what))?;
        let edited = edits.follow((registry, scenario), &entry.act, &mut replay.game);
        edited.map_err(|what| AuditError::at(number, what))?;
        each(number, replay.game.as_ref());
    }
    Ok(replay.game)
}
