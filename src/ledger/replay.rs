//! Playing a log again under the present rules, with the dice that it records.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Act, AuditError, Entry, Roll, perform};
use crate::rules::Registry;
use crate::rules::dice::{CUT_SHORT, Cause, Dice};
use crate::rules::seam::{Game, Record, Step};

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

/// Replays a log and returns the game. `each` is called after every entry, with its number.
pub fn replay(
    registry: &Registry,
    entries: &[Entry],
    mut each: impl FnMut(usize, &dyn Game),
) -> Result<Box<dyn Game>, AuditError> {
    let Some(Entry { act: Act::Create { scenario, .. }, .. }) = entries.first() else {
        return Err(AuditError::at(0, "the log does not begin with a campaign's creation"));
    };
    let (_, mut game) =
        registry.open(scenario).map_err(|_| AuditError::at(0, "its scenario cannot be opened"))?;
    let mut checkpoint = None;
    for (number, entry) in entries.iter().enumerate() {
        if entry.turn != game.turn() {
            return Err(AuditError::at(
                number,
                format!("the rules are in turn {} here", game.turn()),
            ));
        }
        if entry.checkpoint {
            checkpoint = Some(game.copy());
        }
        if entry.act == Act::Undo {
            game = checkpoint
                .take()
                .ok_or_else(|| AuditError::at(number, "there was no close to undo"))?;
        }
        let mut dice = RecordedDice { rolls: entry.rolls.iter(), in_step: true };
        let mut record = Record::default();
        let mut step = Step::new(&mut dice, &mut record, entry.turn_seconds);
        // A forged order may name a piece that does not exist.
        match catch_unwind(AssertUnwindSafe(|| perform(game.as_mut(), &entry.act, &mut step))) {
            Ok(Ok(())) if dice.in_step && dice.rolls.len() == 0 => each(number, game.as_ref()),
            Ok(Ok(())) => {
                return Err(AuditError::at(
                    number,
                    "its rolls are not the ones that the rules call for",
                ));
            }
            _ => return Err(AuditError::at(number, "the rules do not allow it")),
        }
    }
    Ok(game)
}
