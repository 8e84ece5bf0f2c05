//! Dice that can be checked: each roll is a hash of the seed and of what it was for.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Act, digest};
use crate::rules::dice::{Cause, Dice, PlayingCard};

/// What the dice of a GM's answer are for. They stand in an [`Act::Gm`] whose text is
/// [`GM_ROLLED`] and then how they fell. Both are stored formats.
pub(crate) const GM_ROLL: Cause = Cause { purpose: "the GM's roll", piece: 0 };
pub(crate) const GM_ROLLED: &str = "The GM rolled: ";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub purpose: String,
    pub piece: u32,
    /// How many rolls this purpose and piece have had in this turn.
    pub index: u32,
    pub sides: u32,
    pub value: u32,
    /// It was set by the GM or by a script.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub set: bool,
}

/// Everything that decides the next roll. This is a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceState {
    pub seed: String,
    /// The ids of the joins and the start, hashed together, so that the host cannot pick a lucky
    /// seed.
    pub mix: String,
    pub undos: u32,
    turn: u32,
    counts: BTreeMap<String, u32>,
    /// Dice that the GM has set.
    pub set: VecDeque<u32>,
}

impl DiceState {
    pub fn new(seed: String) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Applies an act's effect on the dice. Call it before rolling for that act.
    pub fn follow(&mut self, act: &Act) {
        match act {
            Act::Join { stir: Some(id), .. } | Act::Start { stir: id } => {
                self.mix = digest(&format!("{}|{id}", self.mix))
            }
            Act::SetDice { dice } => self.set = dice.iter().copied().collect(),
            Act::Import { .. } => self.set.clear(),
            Act::Undo => {
                self.undos += 1;
                self.counts.clear();
            }
            _ => {}
        }
    }

    /// Moves to a turn. Rolls are counted from zero in each.
    pub fn enter(&mut self, turn: u32) {
        if self.turn != turn {
            self.turn = turn;
            self.counts.clear();
        }
    }

    /// Derives the next roll for a purpose and piece from the seed.
    pub fn roll(&mut self, purpose: &str, piece: u32, sides: u32) -> Roll {
        let count = self.counts.entry(format!("{purpose}|{piece}")).or_default();
        let index = std::mem::replace(count, *count + 1);
        let key = format!(
            "{}|{}|{}|{}|{purpose}|{piece}|{index}",
            self.seed, self.mix, self.turn, self.undos
        );
        // The whole hash, as one number, modulo the sides: no face is favoured by a measurable
        // amount.
        let modulus = u64::from(sides.max(1));
        let rest = Sha256::digest(key)
            .iter()
            .fold(0, |rest, byte| (rest * 256 + u64::from(*byte)) % modulus);
        Roll {
            purpose: purpose.to_owned(),
            piece,
            index,
            sides,
            value: rest as u32 + 1,
            set: false,
        }
    }

    /// How many purposes and pieces have had a roll in this turn.
    pub(super) fn causes(&self) -> usize {
        self.counts.len()
    }

    /// Takes the next die that the GM has set. One that is out of range is discarded.
    pub fn take_set(&mut self, sides: u32) -> Option<u32> {
        self.set.pop_front().filter(|value| (1..=sides).contains(value))
    }
}

/// The dice and cards that a script has set.
#[derive(Clone, Debug, Default)]
pub struct ForcedDice {
    pub dice: VecDeque<u32>,
    pub cards: VecDeque<PlayingCard>,
    /// Why a set die or card could not be used.
    pub misfit: Option<String>,
}

/// The dice for one log entry, which keep each roll for the log.
pub struct Roller<'a> {
    pub cup: &'a mut DiceState,
    pub rig: &'a mut ForcedDice,
    pub rolls: Vec<Roll>,
}

impl Roller<'_> {
    fn record(&mut self, sides: u32, cause: Cause, set: Option<u32>) -> u32 {
        let roll = self.cup.roll(cause.purpose, cause.piece, sides);
        let value = set.unwrap_or(roll.value);
        self.rolls.push(Roll { value, set: set.is_some(), ..roll });
        value
    }
}

impl Dice for Roller<'_> {
    fn pick(&mut self, len: usize, cause: Cause) -> usize {
        self.record(len as u32, cause, None) as usize - 1
    }

    fn roll(&mut self, sides: u32, cause: Cause) -> u32 {
        let set = match self.rig.dice.pop_front() {
            Some(value) if (1..=sides).contains(&value) => Some(value),
            Some(value) => {
                let why = format!(
                    "the set die {value} does not fit the d{sides} for \"{}\"",
                    cause.purpose
                );
                self.rig.misfit.get_or_insert(why);
                None
            }
            None => self.cup.take_set(sides),
        };
        self.record(sides, cause, set)
    }

    fn draw(&mut self, deck: &[PlayingCard], cause: Cause) -> usize {
        let set = self.rig.cards.pop_front().and_then(|card| {
            let position = deck.iter().position(|held| *held == card);
            if position.is_none() {
                self.rig.misfit.get_or_insert(format!("the set card {card} is not in the deck"));
            }
            position
        });
        self.record(deck.len() as u32, cause, set.map(|position| position as u32 + 1)) as usize - 1
    }
}
