//! An attack (S8) and its defence (S9), from the plan to the rolled dice.

use serde::{Deserialize, Serialize};

use super::hold::Hold;
use super::map::{FORD, Sector};
use super::setting;
use super::turn::Unit;

/// The attacks that may wait for a defence. Only a GM who passes over a Hold's turns can bring so
/// many about.
pub const MAX_PENDING: usize = 100;

/// What a die counts with a bonus: never less than 1 (S5).
pub fn counted(die: u8, bonus: i8) -> u8 {
    die.saturating_add_signed(bonus).max(1)
}

/// How many dice defend against so many (S9).
pub fn defence_dice(attack_dice: usize) -> usize {
    attack_dice.saturating_sub(1).max(1)
}

/// What the first die must show for the attack to happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FirstDie {
    Any,
    /// Across a river (S7).
    Low,
    /// On the Throat (S19).
    Six,
}

impl FirstDie {
    pub fn is_met(self, die: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Low => die <= FORD,
            Self::Six => die == 6,
        }
    }
}

/// An attack that may be made.
#[derive(Clone, Copy, Debug)]
pub struct AttackPlan {
    pub unit: Unit,
    pub target: Sector,
    pub defender: Hold,
    pub from: Sector,
    pub dice: usize,
    pub need: FirstDie,
    pub tunnel: bool,
}

/// An attack whose dice are rolled, and which waits for the defender's turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub attacker: Hold,
    pub defender: Hold,
    pub target: Sector,
    pub from: Sector,
    pub turn: u32,
    /// As they fell.
    pub dice: Vec<u8>,
    pub leader: bool,
    /// To every die, from the Warrior and talent 5.
    pub bonus: u8,
    pub allied: bool,
    pub tunnel: bool,
    pub shadow: bool,
}

impl Attack {
    /// Each die as it fell, with its bonus.
    pub fn bonuses(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        let bonus =
            |index: usize| self.bonus + u8::from(self.allied) + u8::from(self.leader && index == 0);
        self.dice.iter().enumerate().map(move |(index, die)| (*die, bonus(index)))
    }

    /// What the dice count.
    pub fn values(&self) -> Vec<u8> {
        self.bonuses().map(|(die, bonus)| die + bonus).collect()
    }
}

/// Defence dice, as they fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defence {
    pub dice: Vec<u8>,
    pub extras: Vec<u8>,
}

impl Defence {
    /// What the dice and the extra dice count.
    pub fn values(&self, guard: i8) -> [Vec<u8>; 2] {
        [&self.dice, &self.extras].map(|dice| dice.iter().map(|die| counted(*die, guard)).collect())
    }

    pub fn holds(&self, attack: &Attack, guard: i8) -> bool {
        let [dice, extras] = self.values(guard);
        setting::holds(&attack.values(), &dice, &extras)
    }

    /// Whether it kills a defending Leader: a 1 against a 6, on the first die of each (S12).
    pub fn is_fatal(&self, attack: &Attack) -> bool {
        self.dice.first() == Some(&1) && attack.dice.first() == Some(&6)
    }
}
