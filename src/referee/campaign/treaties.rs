//! Treaties between sides, and the offers of them. This is a stored format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::ledger::digest;
use crate::rules::seam::{Audience, Card, Event, SideId};
use crate::text::plain;

pub const MAX_PARTIES: usize = 9;
/// Of a treaty's terms, and of a reply.
pub const MAX_CHARS: usize = 2000;
pub const MAX_ROUNDS: u32 = 1000;
/// These three count only what a side has itself sent, so that no refusal tells of another's.
pub const MAX_OPEN_OFFERS: usize = 5;
pub const MAX_IN_A_WAR: usize = 30;
pub const MAX_SENT_IN_A_TURN: usize = 30;
pub const ID_LENGTH: usize = 10;

const SEAL: &str = "treaty ";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Treaties {
    /// The open offers and all that were ever made, the oldest first.
    pub all: Vec<Treaty>,
    /// The number of the log's entry that an undo would go back before.
    pub last_close: u64,
    /// The turn and the side of each recent offer and reply.
    pub sent: Vec<(u32, SideId)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Treaty {
    /// No count, since buttons carry it and a count would tell of secret ones.
    pub id: String,
    /// The side that offered it comes first.
    pub parties: Vec<SideId>,
    pub terms: String,
    pub proclaim: bool,
    /// How long it lasts, counting the round in which it is made.
    pub rounds: Option<u32>,
    /// The turn in which it was offered.
    pub offered: u32,
    /// The parties that have yet to accept.
    pub awaited: Vec<SideId>,
    pub made: Option<Made>,
    /// The first use of force by each party on each other one.
    pub breaches: Vec<Breach>,
    pub ended: Option<Ended>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Made {
    pub turn: u32,
    pub round: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breach {
    pub by: SideId,
    pub on: SideId,
    pub turn: u32,
    /// The number of the log's entry.
    pub entry: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ended {
    pub turn: u32,
    /// The side that renounced it. With none, its time ran out.
    pub by: Option<SideId>,
}

impl Treaties {
    pub fn offered_by(&self, side: SideId) -> impl Iterator<Item = &Treaty> {
        self.all.iter().filter(move |treaty| treaty.is_from(side))
    }

    /// Bounds what an import has brought.
    pub fn cut_to(&mut self, sides: usize, _seats: usize) {
        let (mut ids, mut counts) = (BTreeSet::new(), BTreeMap::new());
        self.all.retain(|treaty| {
            let count = counts.entry(treaty.parties.first().copied()).or_insert(0);
            *count += 1;
            *count <= MAX_IN_A_WAR && treaty.is_sound(sides) && ids.insert(treaty.id.clone())
        });
        (self.last_close, self.sent) = (0, Vec::new());
    }
}

impl Treaty {
    pub fn is_from(&self, side: SideId) -> bool {
        self.parties.first() == Some(&side)
    }

    pub fn is_offer(&self) -> bool {
        self.made.is_none()
    }

    pub fn stands(&self) -> bool {
        self.made.is_some() && self.ended.is_none()
    }

    pub fn is_proclaimed(&self) -> bool {
        self.proclaim && self.made.is_some()
    }

    /// A set-up phase is not counted.
    pub fn last_round(&self) -> Option<u32> {
        Some(self.made?.round.max(1).saturating_add(self.rounds?) - 1)
    }

    /// To strike back at a party that has broken it before is no breach.
    pub fn is_broken_by(&self, force: Breach) -> bool {
        let is_repeat = |old: &Breach| (old.by, old.on) == (force.by, force.on);
        let excuses =
            |old: &Breach| (old.on, old.by) == (force.by, force.on) && old.entry < force.entry;
        self.stands()
            && force.by != force.on
            && [force.by, force.on].iter().all(|side| self.parties.contains(side))
            && !self.breaches.iter().any(|old| is_repeat(old) || excuses(old))
    }

    fn is_sound(&self, sides: usize) -> bool {
        let parties: BTreeSet<SideId> = self.parties.iter().copied().collect();
        let mut named = (self.breaches.iter().flat_map(|breach| [breach.by, breach.on]))
            .chain(self.awaited.iter().copied())
            .chain(self.ended.and_then(|ended| ended.by));
        (2..=MAX_PARTIES).contains(&parties.len())
            && parties.len() == self.parties.len()
            && parties.iter().all(|side| side.index() < sides)
            && named.all(|side| parties.contains(&side))
            && self.awaited.len() < parties.len()
            && self.awaited.is_empty() == self.made.is_some()
            && self.breaches.len() <= parties.len() * parties.len()
            && self.rounds.is_none_or(|rounds| (1..=MAX_ROUNDS).contains(&rounds))
            && self.id.len() == ID_LENGTH
            && self.id.bytes().all(|byte| byte.is_ascii_hexdigit())
            && plain(&self.terms).chars().count() <= MAX_CHARS
    }

    /// The terms stand beside the digest, since they are stored as a key.
    fn fingerprint(&self) -> String {
        let rest = Self { terms: String::new(), ..self.clone() };
        format!(
            "{}{}",
            &digest(&serde_json::to_string(&rest).unwrap_or_default())[..32],
            self.terms
        )
    }
}

/// What a log says that each treaty is. Every change to one is logged as a seal, which is an event
/// that nobody is shown, so that an export's treaties can be checked.
#[derive(Default)]
pub struct Seals(BTreeMap<String, String>);

impl Seals {
    /// The seal of a treaty as it is now, or of its absence.
    pub fn make(treaties: &Treaties, id: &str) -> Event {
        let treaty = treaties.all.iter().find(|treaty| treaty.id == id);
        let fingerprint = treaty.map(Treaty::fingerprint).unwrap_or_default();
        let card = Card::default().footer(format!("{SEAL}{id} {fingerprint}"));
        Event { to: Audience::Chronicle, card }
    }

    /// The id and the fingerprint in an event, if it is a seal.
    pub fn read(Event { to, card }: &Event) -> Option<(&str, &str)> {
        let is_bare = *to == Audience::Chronicle && card.title.is_empty() && card.lines.is_empty();
        card.footer.strip_prefix(SEAL).filter(|_| is_bare)?.split_once(' ')
    }

    pub fn follow(&mut self, events: &[Event]) {
        for (id, fingerprint) in events.iter().filter_map(Self::read) {
            self.0.remove(id);
            self.0.extend((!fingerprint.is_empty()).then(|| (id.into(), fingerprint.into())));
        }
    }

    pub fn account_for(&self, treaties: &Treaties) -> bool {
        let own = treaties.all.iter().map(|treaty| (treaty.id.clone(), treaty.fingerprint()));
        treaties.all.len() == self.0.len() && own.collect::<BTreeMap<_, _>>() == self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn peace(id: usize, parties: &[u8]) -> Treaty {
        Treaty {
            id: format!("{id:0ID_LENGTH$}"),
            parties: parties.iter().copied().map(SideId).collect(),
            terms: "Peace".to_owned(),
            proclaim: false,
            rounds: None,
            offered: 1,
            awaited: Vec::new(),
            made: Some(Made { turn: 1, round: 1 }),
            breaches: Vec::new(),
            ended: None,
        }
    }

    fn force(by: u8, on: u8, entry: u64) -> Breach {
        Breach { by: SideId(by), on: SideId(on), turn: 1, entry }
    }

    #[test]
    fn only_a_first_blow_between_parties_is_a_breach() {
        let treaty = Treaty { breaches: vec![force(0, 1, 7)], ..peace(0, &[0, 1, 2]) };
        let blows =
            [force(0, 1, 8), force(1, 0, 8), force(0, 3, 8), force(1, 0, 7), force(2, 0, 8)];
        assert_eq!(blows.map(|blow| treaty.is_broken_by(blow)), [false, false, false, true, true]);
    }

    #[test]
    fn an_import_keeps_only_sound_treaties_and_each_sides_part() {
        let unsound = [peace(90, &[]), peace(91, &[1, 1]), peace(92, &[1, 5]), peace(0, &[1, 0])];
        let all = (0..50).map(|id| peace(id, &[0, 1])).chain(unsound).collect();
        let mut treaties = Treaties { all, ..Treaties::default() };
        treaties.cut_to(2, 2);
        assert_eq!(treaties.all.len(), MAX_IN_A_WAR);
        assert!(treaties.all.iter().all(|treaty| treaty.is_from(SideId(0))));
    }

    #[test]
    fn seals_account_for_no_altered_treaty() {
        let true_ones = Treaties { all: vec![peace(1, &[0, 1])], ..Treaties::default() };
        let mut seals = Seals::default();
        seals.follow(&[Seals::make(&true_ones, &true_ones.all[0].id)]);
        assert!(seals.account_for(&true_ones));
        let changes: [fn(&mut Vec<Treaty>); 4] = [
            |all| all[0].breaches.push(force(0, 1, 3)),
            |all| all[0].terms.push('!'),
            |all| all.push(all[0].clone()),
            Vec::clear,
        ];
        for change in changes {
            let mut altered = true_ones.clone();
            change(&mut altered.all);
            assert!(!seals.account_for(&altered));
        }
    }
}
