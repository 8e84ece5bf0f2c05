//! Chooses the posts to send next, so that no guild's backlog keeps another's waiting.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::{Duration, Instant};

use crate::discord::rest::shares::leaves_room;
use crate::store::lanes::Ready;
use crate::store::outbox::LaneHead;

/// A post takes one more slot for each so many bytes of it, which bounds the text in memory.
const SLOT_BYTES: usize = 64 << 10;
/// How long a guild with a backlog is served from one listing.
const LISTING_LASTS: Duration = Duration::from_secs(1);

/// When a guild's posts were listed, and those that have not been started.
type Listing = (Instant, VecDeque<Ready>);

/// A post's place among those that are being sent.
pub struct Slot {
    pub head: LaneHead,
    size: usize,
}

pub struct Schedule {
    /// The most small posts of one guild: about a second's worth of requests. There are twice as many in
    /// all, so that a guild whose posts are stuck in all of its own holds up no other.
    pub per_guild: usize,
    /// The campaign and address of each post that is being sent.
    busy: HashSet<(i64, String)>,
    held: HashMap<String, usize>,
    /// What is left of the last listing of each guild that had more posts than it showed.
    backlogs: HashMap<String, Listing>,
    /// More were waiting than the last round could take.
    crowded: bool,
}

impl Schedule {
    pub fn new(per_guild: usize) -> Self {
        let (busy, held, backlogs) = Default::default();
        Self { per_guild, busy, held, backlogs, crowded: false }
    }

    fn free(&self) -> usize {
        2 * self.per_guild - self.held.values().sum::<usize>()
    }

    /// Whether so few slots are free that a round is not worth its queries.
    pub fn is_full(&self) -> bool {
        self.free() == 0 || (self.crowded && self.free() < self.per_guild / 4)
    }

    /// The guilds that need no new listing yet.
    pub fn backlogged(&mut self) -> Vec<String> {
        self.backlogs.retain(|_, (at, left)| at.elapsed() < LISTING_LASTS && !left.is_empty());
        self.backlogs.keys().cloned().collect()
    }

    /// Gives slots to as many as fit. Each goes to the guild that holds the fewest, and among
    /// equals to the post that is due first.
    pub fn fill(&mut self, listed: Vec<Ready>) -> Vec<Slot> {
        let (mut queues, now) = (std::mem::take(&mut self.backlogs), Instant::now());
        let mut lasting: HashSet<String> = queues.keys().cloned().collect();
        for ready in listed {
            let guild = ready.head.guild.clone();
            let (_, queue) = queues.entry(guild.clone()).or_insert((now, VecDeque::new()));
            queue.push_back(ready);
            lasting.extend((queue.len() == self.per_guild).then_some(guild));
        }
        for (_, queue) in queues.values_mut() {
            queue.retain(|ready| !self.busy.contains(&lane(&ready.head)));
        }
        // A guild near its limit waits until it can start several, since each round is a commit.
        let is_near_limit = |guild: &String, _: &mut Listing| {
            self.held.get(guild).is_some_and(|held| !leaves_room(*held, held / 2, self.free()))
        };
        let resting: Vec<_> = queues.extract_if(is_near_limit).collect();
        let slots = std::iter::from_fn(|| self.take_next(&mut queues)).collect();
        queues.extend(resting);
        self.crowded = queues.values().any(|(_, left)| !left.is_empty());
        queues.retain(|guild, _| lasting.contains(guild));
        self.backlogs = queues;
        slots
    }

    fn take_next(&mut self, queues: &mut HashMap<String, Listing>) -> Option<Slot> {
        let free = self.free();
        let ranked = queues.iter_mut().filter_map(|(guild, (_, queue))| {
            let (first, held) = (queue.front()?, self.held.get(guild).copied().unwrap_or(0));
            let size = (1 + first.bytes as usize / SLOT_BYTES).min(self.per_guild);
            let rank = (held, first.due);
            leaves_room(held, size, free).then_some((rank, size, queue))
        });
        let (_, size, queue) = ranked.min_by_key(|(rank, ..)| *rank)?;
        let head = queue.pop_front()?.head;
        *self.held.entry(head.guild.clone()).or_default() += size;
        self.busy.insert(lane(&head));
        Some(Slot { head, size })
    }

    pub fn release(&mut self, slot: &Slot) {
        self.busy.remove(&lane(&slot.head));
        if let Some(held) = self.held.get_mut(&slot.head.guild) {
            *held -= slot.size;
        }
        self.held.retain(|_, held| *held > 0);
    }
}

fn lane(head: &LaneHead) -> (i64, String) {
    (head.campaign, head.address.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn posts(guild: &str, campaigns: std::ops::Range<i64>, bytes: i64) -> Vec<Ready> {
        let post = |campaign| {
            let [address, guild, channel] = ["channel", guild, ""].map(str::to_owned);
            let head = LaneHead { campaign, number: 0, address, guild, channel };
            Ready { head, due: campaign, bytes }
        };
        campaigns.map(post).collect()
    }

    #[test]
    fn a_guild_whose_posts_are_all_stuck_holds_up_no_other() {
        let mut schedule = Schedule::new(50);
        let stuck = schedule.fill(posts("busy", 0..50, 10));
        assert_eq!((stuck.len(), schedule.fill(posts("busy", 50..100, 10)).len()), (50, 0));
        assert!(!schedule.is_full() && schedule.backlogs.contains_key("busy"));
        let calm = schedule.fill(posts("calm", 100..103, 10));
        assert_eq!(calm.len(), 3);

        // Its backlog goes on from the listing that is kept.
        calm.iter().chain(&stuck[..10]).for_each(|slot| schedule.release(slot));
        let next: Vec<i64> = schedule.fill(Vec::new()).iter().map(|it| it.head.campaign).collect();
        assert_eq!(next, (50..60).collect::<Vec<_>>());
    }

    #[test]
    fn a_long_post_takes_many_slots_and_any_post_fits() {
        assert_eq!(Schedule::new(50).fill(posts("a", 0..50, 1 << 20)).len(), 3);
        assert_eq!(Schedule::new(50).fill(posts("a", 0..50, 1 << 30)).len(), 1);
    }
}
