//! The first step for every request: it drops repeats, works out when the request was sent,
//! throttles its sender, and keeps each person's requests in order.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serenity::all::{GuildId, UserId};
use tokio::sync::watch;

use super::throttle::{Throttle, Verdict};
use crate::discord::{Bot, locked};
use crate::referee::commands::families;
use crate::rules::Registry;
use crate::store::Millis;

/// At least this many ids are remembered, to recognise a repeat. The referee remembers for longer
/// those that changed something.
const REMEMBERED: usize = 10_000;
/// How long a request waits for an earlier one from the same person.
const MAX_WAIT: Duration = Duration::from_secs(20);

/// The id of an interaction or of a DM. Later requests have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(pub u64);

/// A request that has arrived and has not been answered yet.
#[derive(Clone, Copy, Debug)]
pub struct Pending {
    pub id: RequestId,
    person: Option<UserId>,
    /// Where it was sent, unless that was a DM.
    guild: Option<GuildId>,
    /// By the referee's clock.
    pub sent: Millis,
    pub verdict: Verdict,
    /// The referee has handled it, and only its answer is left to send.
    handled: bool,
}

impl Pending {
    /// Stands in for a request that is not in the queue, and waits for no other.
    pub fn unqueued(id: RequestId, sent: Millis) -> Self {
        Self { id, person: None, guild: None, sent, verdict: Verdict::Allowed, handled: false }
    }
}

type Queue = BTreeMap<RequestId, Pending>;

pub struct Intake {
    /// The whole name of each command.
    paths: HashSet<String>,
    /// The newer ids, and the older.
    seen: Mutex<(HashSet<RequestId>, HashSet<RequestId>)>,
    commands: Throttle,
    keystrokes: Throttle,
    queue: watch::Sender<Queue>,
}

/// Takes a request out of the queue when dropped, however its handler ends.
pub struct Ticket(Arc<Bot>, RequestId);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.intake.queue.send_if_modified(|queue| queue.remove(&self.1).is_some());
    }
}

/// Queues a request, unless it is a repeat. A request for suggestions has no `person`, since nothing
/// waits for it. Call it in the order of arrival.
pub fn admit(
    bot: &Arc<Bot>,
    id: RequestId,
    person: Option<UserId>,
    guild: Option<GuildId>,
) -> Option<Ticket> {
    let intake = &bot.intake;
    if !intake.is_new(id) {
        return None;
    }
    // The age is read before the time, and rounded down: a request must never seem older than it
    // is.
    let age = (bot.rest.clock.age(id.0) - 2).max(0);
    let sent = bot.now() - age;
    if let Some(user) = person {
        let pending = Pending {
            id,
            person,
            guild,
            sent,
            verdict: intake.commands.check(user),
            handled: false,
        };
        intake.queue.send_modify(|queue| queue.extend([(id, pending)]));
    }
    Some(Ticket(bot.clone(), id))
}

impl Intake {
    pub fn new(registry: &Registry, commands_per_second: u32) -> Self {
        let mut paths = HashSet::new();
        for family in families(registry) {
            paths.extend(family.verbs.iter().map(|verb| family.path(verb)));
        }
        Self {
            paths,
            seen: Mutex::default(),
            commands: Throttle::new(commands_per_second),
            keystrokes: Throttle::new(commands_per_second.saturating_mul(4)),
            queue: watch::Sender::default(),
        }
    }

    pub fn is_command(&self, path: &str) -> bool {
        self.paths.contains(path)
    }

    /// Whether this process sees the request for the first time.
    pub(super) fn is_new(&self, id: RequestId) -> bool {
        let (newer, older) = &mut *locked(&self.seen);
        if newer.len() >= REMEMBERED {
            *older = std::mem::take(newer);
        }
        !older.contains(&id) && newer.insert(id)
    }

    pub fn may_autocomplete(&self, person: UserId) -> bool {
        !self.keystrokes.check(person).is_refusal()
    }

    pub fn pending(&self, id: RequestId) -> Option<Pending> {
        self.queue.borrow().get(&id).copied()
    }

    /// Waits until the same person's earlier requests have been handled, since a later order
    /// replaces an earlier one.
    pub async fn wait_to_handle(&self, request: Pending) {
        if let Verdict::Delayed(wait) = request.verdict {
            tokio::time::sleep(wait).await;
        }
        let first = self.until(|queue| earlier(queue, request).all(|other| other.handled));
        tokio::time::timeout(MAX_WAIT, first).await.ok();
    }

    pub fn mark_handled(&self, id: RequestId) {
        self.queue
            .send_if_modified(|queue| queue.get_mut(&id).map(|it| it.handled = true).is_some());
    }

    /// Waits until the same person's earlier answers have been sent, so that their last receipt is
    /// for the order that stands.
    pub async fn wait_to_answer(&self, request: Pending) {
        let first = self.until(|queue| earlier(queue, request).next().is_none());
        tokio::time::timeout(MAX_WAIT, first).await.ok();
    }

    /// When the oldest request that the referee has not handled was sent, for each guild and for DMs.
    pub fn oldest_unhandled(&self) -> HashMap<Option<GuildId>, Millis> {
        let mut oldest = HashMap::new();
        for request in self.queue.borrow().values().filter(|it| !it.handled) {
            let sent = oldest.entry(request.guild).or_insert(request.sent);
            *sent = request.sent.min(*sent);
        }
        oldest
    }

    async fn until(&self, condition: impl FnMut(&Queue) -> bool) {
        self.queue.subscribe().wait_for(condition).await.ok();
    }
}

fn earlier(queue: &Queue, request: Pending) -> impl Iterator<Item = &Pending> {
    queue.range(..request.id).map(|(_, other)| other).filter(move |it| it.person == request.person)
}
