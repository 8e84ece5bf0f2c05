//! The little that is not public: queued turns (S4), and the offers and terms of alliances (S14).

use serde::{Deserialize, Serialize};

use super::hold::{Hold, Holds};
use super::order::{Order, Play};
use super::war::War;
use crate::rules::seam::{Card, Refusal, Step, Tone};
use crate::text::{code, italic};

/// The steps that one queue holds.
pub const MAX_QUEUED: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrets {
    pub queued: Vec<(Hold, Play)>,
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
    fn binds(&self, a: Hold, b: Hold) -> bool {
        [(a, b), (b, a)].contains(&(self.from, self.to))
    }

    /// " Terms: ...", or nothing.
    pub fn terms_text(&self) -> String {
        self.terms.as_ref().map(|terms| format!(" Terms: {}", italic(terms))).unwrap_or_default()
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

    pub fn queue(&self, hold: Hold) -> impl Iterator<Item = &Play> {
        self.queued.iter().filter(move |(owner, _)| *owner == hold).map(|(_, play)| play)
    }

    pub fn unqueue(&mut self, hold: Hold, play: Option<&Play>) {
        match play {
            None => self.queued.retain(|(owner, _)| *owner != hold),
            Some(play) => {
                if let Some(index) =
                    self.queued.iter().position(|(owner, queued)| *owner == hold && queued == play)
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

    pub fn offer(&mut self, war: &War, pact: Pact, step: &mut Step) {
        let answer =
            || format!("Accept with {}.", code(format!("/skyrim ally with:{}", pact.from)));
        war.whisper(step, pact.to, || {
            format!("{} offers you an alliance. {}{}", pact.from, answer(), pact.terms_text())
        });
        self.pacts.retain(|known| !known.binds(pact.from, pact.to));
        self.pacts.push(pact);
    }

    pub fn seal(&mut self, war: &mut War, me: Hold, with: Hold, step: &mut Step) {
        self.pacts
            .iter_mut()
            .filter(|pact| pact.binds(me, with))
            .for_each(|pact| pact.sealed = true);
        war[me].allies.set(with, true);
        war[with].allies.set(me, true);
        war.announce(step, &[with], || {
            Card::note(format!("{with} and {me} are now allies.")).tone(Tone::Good)
        });
    }

    pub fn break_off(&mut self, war: &mut War, me: Hold, with: Hold, step: &mut Step) {
        if war[me].allies.has(with) {
            war.end_alliance(me, with, step);
        } else {
            let deed = if self.has_offered(me, with) { "withdraws its" } else { "declines your" };
            war.whisper(step, with, || format!("{me} {deed} offer of an alliance."));
        }
        self.pacts.retain(|pact| !pact.binds(me, with));
    }
}

impl War {
    pub fn check_ally(&self, me: Hold, with: Hold) -> Result<(), Refusal> {
        let why = if me == with || !self.is_playing(with) {
            "Name another Hold that is still in the war.".to_owned()
        } else if self[me].allies.has(with) {
            format!("You are allied with {with} already. {} ends it.", code("/skyrim break"))
        } else if !self.neighbours(me).has(with) {
            format!("Your land does not touch {with}'s. Spread to it first.")
        } else {
            return Ok(());
        };
        Err(Refusal::rule("S14", why))
    }

    /// The Holds whose land touches this one's.
    pub fn neighbours(&self, hold: Hold) -> Holds {
        let near = self.map.land_of(hold).flat_map(|sector| self.map.around(sector));
        near.filter_map(|sector| self.map.owner(sector)).filter(|owner| *owner != hold).collect()
    }

    pub fn end_alliance(&mut self, by: Hold, with: Hold, step: &mut Step) {
        self[by].allies.set(with, false);
        self[with].allies.set(by, false);
        self.announce(step, &[with], || {
            Card::note(format!("{by} ends its alliance with {with}.")).tone(Tone::Warning)
        });
    }
}
