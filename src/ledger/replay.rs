//! Playing a log again under the present rules, with the dice that it records.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Act, Breach, Entry, Roll, perform};
use crate::rules::Registry;
use crate::rules::dice::{Cause, Dice};
use crate::rules::seam::{Game, Record, Step};

struct Tape<'a> {
    rolls: std::slice::Iter<'a, Roll>,
    fits: bool,
}

impl Dice for Tape<'_> {
    fn pick(&mut self, len: usize, cause: Cause) -> usize {
        let asked = (cause.purpose, cause.piece, len);
        let roll = self
            .rolls
            .next()
            .filter(|roll| (roll.purpose.as_str(), roll.piece, roll.sides as usize) == asked);
        self.fits &= roll.is_some();
        // Once the tape is wrong, any faces will do; they vary so that a re-rolled tie ends.
        roll.map_or_else(
            || rand::random_range(0..len),
            |roll| (roll.value as usize).clamp(1, len) - 1,
        )
    }
}

/// The game after these entries. `each` sees it after every one, with that entry's number.
pub fn replay(
    registry: &Registry,
    entries: &[Entry],
    mut each: impl FnMut(usize, &dyn Game),
) -> Result<Box<dyn Game>, Breach> {
    let Some(Entry { act: Act::Create { scenario, .. }, .. }) = entries.first() else {
        return Err(Breach::at(0, "the log does not begin with a campaign's creation"));
    };
    let (_, mut game) =
        registry.open(scenario).map_err(|_| Breach::at(0, "its scenario cannot be opened"))?;
    let mut checkpoint = None;
    for (number, entry) in entries.iter().enumerate() {
        if entry.turn != game.turn() {
            return Err(Breach::at(number, format!("the rules are in turn {} here", game.turn())));
        }
        if entry.checkpoint {
            checkpoint = Some(game.copy());
        }
        if entry.act == Act::Undo {
            game = checkpoint
                .take()
                .ok_or_else(|| Breach::at(number, "there was no close to undo"))?;
        }
        let mut tape = Tape { rolls: entry.rolls.iter(), fits: true };
        let mut record = Record::default();
        let mut step = Step::new(&mut tape, &mut record, entry.turn_seconds);
        // A forged order may name a piece that does not exist.
        match catch_unwind(AssertUnwindSafe(|| perform(game.as_mut(), &entry.act, &mut step))) {
            Ok(Ok(())) if tape.fits && tape.rolls.len() == 0 => each(number, game.as_ref()),
            Ok(Ok(())) => {
                return Err(Breach::at(number, "the rules call for other rolls than it holds"));
            }
            _ => return Err(Breach::at(number, "the rules do not allow it")),
        }
    }
    Ok(game)
}
