//! The little that is not public: queued turns (S4), and the offers and terms of alliances (S14).

use serde::{Deserialize, Serialize};

use super::hold::Hold;
use super::war::War;
use crate::rules::skyrim::order::{Order, TurnStep};

/// The steps that one queue holds.
pub const MAX_QUEUED: usize = 12;

/// The characters in the terms of an alliance.
pub const MAX_TERMS: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrets {
    pub queued: Vec<(Hold, TurnStep)>,
    pub pacts: Vec<Pact>,
}

/// An offer, or once it is accepted the terms of an alliance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pact {
    pub from: Hold,
    pub to: Hold,
    pub terms: Option<String>,
    pub sealed: bool,
}

impl Pact {
    pub fn binds(&self, a: Hold, b: Hold) -> bool {
        [(a, b), (b, a)].contains(&(self.from, self.to))
    }
}

impl Secrets {
    pub fn known_to(&self, hold: Hold) -> Self {
        Self {
            queued: self.queued.iter().filter(|(owner, _)| *owner == hold).cloned().collect(),
            pacts: self
                .pacts
                .iter()
                .filter(|pact| pact.from == hold || pact.to == hold)
                .cloned()
                .collect(),
        }
    }

    pub fn queue(&self, hold: Hold) -> impl Iterator<Item = &TurnStep> {
        self.queued.iter().filter(move |(owner, _)| *owner == hold).map(|(_, step)| step)
    }

    pub fn unqueue(&mut self, hold: Hold, step: Option<&TurnStep>) {
        match step {
            None => self.queued.retain(|(owner, _)| *owner != hold),
            Some(step) => {
                if let Some(index) =
                    self.queued.iter().position(|(owner, queued)| *owner == hold && queued == step)
                {
                    self.queued.remove(index);
                }
            }
        }
    }

    pub fn pact(&self, a: Hold, b: Hold) -> Option<&Pact> {
        self.pacts.iter().find(|pact| pact.binds(a, b))
    }

    pub fn has_offered(&self, from: Hold, to: Hold) -> bool {
        self.pact(from, to).is_some_and(|pact| pact.from == from && !pact.sealed)
    }

    /// The Holds with which one has an alliance or an offer, in order of play.
    pub fn partners(&self, war: &War, hold: Hold) -> Vec<Hold> {
        war.playing().filter(|other| self.pact(hold, *other).is_some()).collect()
    }

    /// Forgets what belongs to broken alliances and fallen Holds.
    pub fn prune(&mut self, war: &War) {
        self.queued.retain(|(hold, _)| war.is_playing(*hold));
        let stands = |pact: &Pact| {
            war.is_playing(pact.from)
                && war.is_playing(pact.to)
                && pact.sealed == war[pact.from].allies.has(pact.to)
        };
        self.pacts.retain(stands);
    }

    /// Whether this order accepts an offer. With other terms it is a new offer.
    pub fn accepts(&self, me: Hold, order: &Order) -> bool {
        matches!(order, Order::Ally { with, terms: None } if self.has_offered(*with, me))
    }
}
