//! What every request passes first: repeats are dropped, it is dated, and each person's are kept in
//! order and in measure.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serenity::all::{FullEvent, Interaction};
use tokio::sync::watch;

use crate::discord::{Bot, locked};
use crate::store::Millis;

/// At least so many ids are remembered, to know a repeat. The referee knows those that acted for
/// longer.
const REMEMBERED: usize = 10_000;
/// A first burst may be so many seconds' worth of commands.
const BURST: Duration = Duration::from_secs(8);
/// Past the burst a command is held back, but refused if that would be for longer than this.
const HELD_BACK: Duration = Duration::from_secs(1);
/// How long a request waits for an earlier one of the same person.
const IN_LINE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Fine,
    Slowed(Duration),
    /// `first` is true for the first refusal in a while.
    Refused {
        first: bool,
    },
}

struct Meter {
    /// When all that the person has sent will have been paid for.
    clear: Instant,
    warned: Option<Instant>,
}

struct Flood {
    cost: Duration,
    meters: Mutex<HashMap<u64, Meter>>,
}

impl Flood {
    fn new(per_second: u32) -> Self {
        Self { cost: Duration::from_secs(1) / per_second.max(1), meters: Mutex::default() }
    }

    fn measure(&self, person: u64, now: Instant) -> Measure {
        let mut meters = locked(&self.meters);
        if meters.len() == meters.capacity() {
            meters.retain(|_, meter| meter.clear > now);
        }
        let meter = meters.entry(person).or_insert(Meter { clear: now, warned: None });
        let clear = meter.clear.max(now) + self.cost;
        let wait = clear.duration_since(now).saturating_sub(BURST);
        if wait > HELD_BACK {
            let first = meter.warned.is_none_or(|warned| now.duration_since(warned) > BURST);
            meter.warned = meter.warned.filter(|_| !first).or(Some(now));
            return Measure::Refused { first };
        }
        meter.clear = clear;
        if wait.is_zero() { Measure::Fine } else { Measure::Slowed(wait) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    person: u64,
    /// By the referee's clock.
    pub sent: Millis,
    pub measure: Measure,
    /// It has been through the referee, and only its answer is left to send.
    decided: bool,
}

impl Entry {
    /// For a second answer to a request that is no longer in hand.
    pub fn unlisted(sent: Millis) -> Self {
        Self { person: 0, sent, measure: Measure::Fine, decided: false }
    }
}

pub struct Door {
    /// The newer ids, and the older.
    seen: Mutex<(HashSet<u64>, HashSet<u64>)>,
    commands: Flood,
    keystrokes: Flood,
    /// The requests that have arrived and have not been answered yet.
    in_hand: watch::Sender<BTreeMap<u64, Entry>>,
}

/// Keeps a request in hand no longer than its handler lives.
pub struct Ticket(Arc<Bot>, u64);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.door.in_hand.send_if_modified(|in_hand| in_hand.remove(&self.1).is_some());
    }
}

/// `None` for an event that asks for no answer, or has had one. It is called in the order of
/// arrival.
pub fn admit(bot: &Arc<Bot>, event: &FullEvent) -> Option<Ticket> {
    let (id, person) = match event {
        FullEvent::InteractionCreate { interaction } => match interaction {
            Interaction::Command(it) => (it.id.get(), Some(it.user.id)),
            Interaction::Component(it) => (it.id.get(), Some(it.user.id)),
            Interaction::Modal(it) => (it.id.get(), Some(it.user.id)),
            Interaction::Autocomplete(it) => (it.id.get(), None),
            _ => return None,
        },
        FullEvent::Message { new_message: it }
            if it.guild_id.is_none() && !it.author.bot && !it.author.system =>
        {
            (it.id.get(), Some(it.author.id))
        }
        _ => return None,
    };
    if !bot.door.is_new(id) {
        return None;
    }
    // The age comes first, and is rounded down: a request must never seem older than it is.
    let age = (bot.rest.skew.age(id) - 2).max(0);
    let sent = bot.now() - age;
    if let Some(person) = person.map(|id| id.get()) {
        let measure = bot.door.commands.measure(person, Instant::now());
        let entry = Entry { person, sent, measure, decided: false };
        bot.door.in_hand.send_modify(|in_hand| in_hand.extend([(id, entry)]));
    }
    Some(Ticket(bot.clone(), id))
}

impl Door {
    pub fn new(per_second: u32) -> Self {
        let (commands, keystrokes) =
            (Flood::new(per_second), Flood::new(per_second.saturating_mul(4)));
        Self { seen: Mutex::default(), commands, keystrokes, in_hand: watch::Sender::default() }
    }

    fn is_new(&self, id: u64) -> bool {
        let (newer, older) = &mut *locked(&self.seen);
        if newer.len() >= REMEMBERED {
            *older = std::mem::take(newer);
        }
        !older.contains(&id) && newer.insert(id)
    }

    pub fn may_suggest(&self, person: u64) -> bool {
        !matches!(self.keystrokes.measure(person, Instant::now()), Measure::Refused { .. })
    }

    pub fn entry(&self, id: u64) -> Option<Entry> {
        self.in_hand.borrow().get(&id).copied()
    }

    /// Waits for the same person's earlier requests, since a later order replaces an earlier one.
    pub async fn turn(&self, id: u64, entry: Entry) {
        if let Measure::Slowed(wait) = entry.measure {
            tokio::time::sleep(wait).await;
        }
        let first = self.until(|all| {
            all.range(..id).all(|(_, other)| other.decided || other.person != entry.person)
        });
        tokio::time::timeout(IN_LINE, first).await.ok();
    }

    pub fn decided(&self, id: u64) {
        self.in_hand.send_if_modified(|in_hand| {
            in_hand.get_mut(&id).map(|entry| entry.decided = true).is_some()
        });
    }

    /// Waits for the same person's earlier answers, so that their last receipt is for the order
    /// that stands.
    pub async fn turn_to_answer(&self, id: u64, entry: Entry) {
        let first =
            self.until(|all| all.range(..id).all(|(_, other)| other.person != entry.person));
        tokio::time::timeout(IN_LINE, first).await.ok();
    }

    /// Waits until all that was sent by this time has been through the referee.
    pub async fn settled(&self, time: Millis) {
        self.until(|in_hand| in_hand.values().all(|entry| entry.decided || entry.sent > time))
            .await;
    }

    async fn until(&self, holds: impl FnMut(&BTreeMap<u64, Entry>) -> bool) {
        self.in_hand.subscribe().wait_for(holds).await.ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_slowed_and_then_refused_and_nobody_else_is() {
        let (flood, now) = (Flood::new(5), Instant::now());
        let measures: Vec<Measure> = (0..47).map(|_| flood.measure(1, now)).collect();
        assert!(measures[..40].iter().all(|measure| *measure == Measure::Fine));
        assert_eq!(measures[44], Measure::Slowed(Duration::from_secs(1)));
        assert_eq!(
            measures[45..],
            [Measure::Refused { first: true }, Measure::Refused { first: false }]
        );
        assert_eq!(flood.measure(2, now), Measure::Fine);
        assert_eq!(flood.measure(1, now + Duration::from_secs(2)), Measure::Fine);
    }
}
