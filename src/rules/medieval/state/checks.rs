//! Checks, and the modifiers that make up their numbers (M1).

use crate::rules::kit::ids::{Id, IdSet};
use crate::rules::kit::named::{Named, named};

/// The most dice that can be asked for at once.
pub const MAX_DICE: u8 = 24;

/// Whether a d20 succeeds. A 1 always does, and a 20 never.
pub fn passes(roll: u32, number: i32) -> bool {
    roll as i32 <= number.clamp(1, 19)
}

named! {
    /// What may bear on a check. With real figures the players name them.
    pub enum Factor("modifier") {
        Friends = ["friends", "two friends", "supported"],
        Terrain = ["terrain", "friendly terrain"],
        Line = ["line", "battle line"],
        Banner = ["banner"],
        Flank = ["flank", "open flank"],
        Cavalry = ["cavalry"],
        FriendBack = ["friend falls back", "friend back"],
        EnemyBack = ["enemy falls back", "enemy back"],
        Cover = ["cover"],
        Charge = ["charge"],
        Led = ["led", "personality"],
    }
}

impl Id for Factor {
    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }
}

pub type Factors = IdSet<Factor>;

/// What a modifier is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Factor(Factor),
    Armour,
    Disorder,
    Weapons,
    Wound,
    Markers,
    /// One that a player gave as a number.
    Other,
}

/// The number of a check, with the modifiers that made it.
#[derive(Clone, Copy, Debug)]
pub struct CheckNumber {
    pub base: i32,
    /// An array, since computers build a great many.
    modifiers: [(i8, Reason); 10],
    used: usize,
}

impl CheckNumber {
    pub fn new(base: i32) -> Self {
        Self { base, modifiers: [(0, Reason::Other); 10], used: 0 }
    }

    /// Adds a modifier, if it applies and is not 0.
    pub fn with(mut self, applies: bool, by: i8, reason: Reason) -> Self {
        if applies
            && by != 0
            && let Some(slot) = self.modifiers.get_mut(self.used)
        {
            *slot = (by, reason);
            self.used += 1;
        }
        self
    }

    /// Adds a modifier that a player gave as a number.
    pub fn plus(self, by: i8) -> Self {
        self.with(true, by, Reason::Other)
    }

    pub fn modifiers(&self) -> &[(i8, Reason)] {
        &self.modifiers[..self.used]
    }

    pub fn value(&self) -> i32 {
        self.base + self.modifiers().iter().map(|(by, _)| i32::from(*by)).sum::<i32>()
    }
}

/// So many checks against one number.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub dice: u8,
    pub number: CheckNumber,
}

impl Throw {
    pub fn dice_and_number(self) -> (u8, i32) {
        (self.dice, self.number.value())
    }
}
