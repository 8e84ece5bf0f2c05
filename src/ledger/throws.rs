//! The audit of a log's dice, which needs no rules.

use super::reader::MAX_DESK_VALUES;
use super::{Act, Audit, DiceState, Entry, commitment, salt};

const MAX_PURPOSE_BYTES: usize = 100;

/// Follows the dice through a log, and counts its rolls into an [`Audit`].
pub(super) struct Throws {
    pub audit: Audit,
    /// The hash of the export's seed, if it has one.
    revealed: Option<String>,
}

impl Throws {
    pub fn new(seed: Option<&str>) -> Self {
        // Every roll hashes it.
        let seed = seed.filter(|seed| is_hash(seed));
        let cup = DiceState::new(seed.unwrap_or_default().to_owned());
        Self { audit: Audit { cup, ..Audit::default() }, revealed: seed.map(commitment) }
    }

    /// Whether the export has the seed that is in use. An import commits to a new one, and the old
    /// one is never revealed.
    pub fn has_the_seed(&self) -> bool {
        self.revealed.as_ref() == Some(&self.audit.commitment)
    }

    pub fn follow(&mut self, number: usize, salted: &str, entry: &Entry) -> Result<(), String> {
        if let Act::Create { commitment, rehearsal, .. } | Act::Import { commitment, rehearsal } =
            &entry.act
        {
            if !is_hash(commitment) {
                return Err("its seed hash is no hash".into());
            }
            self.audit.commitment.clone_from(commitment);
            self.audit.rehearsal |= rehearsal;
        }
        let revealed = self.has_the_seed();
        let Audit { cup: dice, rehearsal, checked_rolls, set_rolls, sealed_rolls, .. } =
            &mut self.audit;
        if !is_hash(salted) || (revealed && salted != salt(&dice.seed, number as u64)) {
            return Err("its salt does not come from the seed".into());
        }
        if entry.undos != dice.undos {
            return Err("it counts an undo that is not in the log".into());
        }
        dice.enter(entry.turn);
        dice.follow(&entry.act);
        for roll in &entry.rolls {
            if roll.purpose.len() > MAX_PURPOSE_BYTES || dice.causes() > MAX_DESK_VALUES {
                return Err("it has rolls that no rules call for".into());
            }
            let due = dice.roll(&roll.purpose, roll.piece, roll.sides);
            let wrong =
                |why: &str| Err(format!("its d{} for {:?} {why}", roll.sides, roll.purpose));
            if roll.index != due.index || !(1..=roll.sides).contains(&roll.value) {
                return wrong("is out of order or out of range");
            } else if roll.set {
                // Dice that did not fit were used up before this one.
                let by_gm =
                    std::iter::from_fn(|| dice.set.pop_front()).any(|value| value == roll.value);
                if !by_gm && !*rehearsal {
                    return wrong("was set, and no act of the GM says so");
                }
                *set_rolls += 1;
            } else if !revealed {
                *sealed_rolls += 1;
            } else if roll.value == due.value {
                *checked_rolls += 1;
            } else {
                return wrong(&format!("shows {}, where the seed gives {}", roll.value, due.value));
            }
        }
        Ok(())
    }
}

fn is_hash(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
