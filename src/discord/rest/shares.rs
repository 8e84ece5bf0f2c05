//! Divides something scarce among guilds: requests, or the memory for files.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::oneshot;

use crate::discord::locked;

/// On whose behalf something is done. A guild's urgent work is counted apart from its backlog.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Party {
    /// Empty for the bot's own work, and for people who are in no campaign.
    pub guild: String,
    /// A person is waiting for it.
    pub urgent: bool,
}

impl Party {
    pub fn of(guild: &str) -> Self {
        Self { guild: guild.to_owned(), urgent: false }
    }
}

/// Whether a party may take more of something that it might keep for long. It must not come to hold
/// more than it found free, so one party gets about half, two a third each, and a newcomer finds
/// room.
pub fn leaves_room(held: usize, wanted: usize, free: usize) -> bool {
    held + wanted <= free
}

/// A semaphore whose free permits go to the party that holds the fewest.
#[derive(Clone, Debug)]
pub struct Shares(Arc<Mutex<State>>);

#[derive(Debug)]
struct State {
    capacity: usize,
    used: usize,
    keeps_room: bool,
    /// Only those who hold or wait for something.
    accounts: HashMap<Party, Account>,
    arrivals: u64,
}

#[derive(Debug, Default)]
struct Account {
    held: usize,
    waiting: VecDeque<Waiter>,
}

#[derive(Debug)]
struct Waiter {
    arrival: u64,
    amount: usize,
    grant: oneshot::Sender<Share>,
}

/// It is given back when dropped.
#[derive(Debug)]
pub struct Share {
    shares: Shares,
    party: Party,
    amount: usize,
}

impl Shares {
    /// For what is soon given back. One party may take it all.
    pub fn new(capacity: usize) -> Self {
        let accounts = HashMap::new();
        let state = State { capacity, used: 0, keeps_room: false, accounts, arrivals: 0 };
        Self(Arc::new(Mutex::new(state)))
    }

    /// For what may be kept for long: see [`leaves_room`].
    pub fn keeping_room(capacity: usize) -> Self {
        let shares = Self::new(capacity);
        locked(&shares.0).keeps_room = true;
        shares
    }

    /// Lowers the capacity.
    pub fn restrict_to(&self, capacity: usize) {
        locked(&self.0).capacity = capacity;
    }

    /// Waits for a share, behind the party's earlier wishes. It is always `Some`.
    pub async fn take(&self, party: &Party, amount: usize) -> Option<Share> {
        self.ask(party, amount).await.ok()
    }

    /// A share, if it can be had at once.
    pub fn try_take(&self, party: &Party, amount: usize) -> Option<Share> {
        self.ask(party, amount).try_recv().ok()
    }

    /// How many of the party's wishes are waiting.
    pub fn waiting(&self, party: &Party) -> usize {
        locked(&self.0).accounts.get(party).map_or(0, |account| account.waiting.len())
    }

    fn ask(&self, party: &Party, amount: usize) -> oneshot::Receiver<Share> {
        let (grant, granted) = oneshot::channel();
        self.change(|state| {
            state.arrivals += 1;
            // More than there is would never be granted.
            let amount = amount.min(state.capacity.max(1));
            let waiter = Waiter { arrival: state.arrivals, amount, grant };
            state.accounts.entry(party.clone()).or_default().waiting.push_back(waiter);
        });
        granted
    }

    /// Makes a change, and hands out whatever is free after it.
    fn change(&self, change: impl FnOnce(&mut State)) {
        let granted: Vec<(Party, Waiter)> = {
            let mut state = locked(&self.0);
            change(&mut state);
            state.accounts.retain(|_, account| {
                account.waiting.retain(|waiter| !waiter.grant.is_closed());
                account.held > 0 || !account.waiting.is_empty()
            });
            std::iter::from_fn(|| state.grant_next()).collect()
        };
        // Outside the lock, since a share that nobody wants any more gives itself back.
        for (party, Waiter { amount, grant, .. }) in granted {
            grant.send(Share { shares: self.clone(), party, amount }).ok();
        }
    }
}

impl State {
    fn grant_next(&mut self) -> Option<(Party, Waiter)> {
        let (free, keeps_room) = (self.capacity.saturating_sub(self.used), self.keeps_room);
        let ranked = self.accounts.iter_mut().filter_map(|(party, account)| {
            let first = account.waiting.front()?;
            let counted = if keeps_room { account.held } else { 0 };
            let rank = (account.held, !party.urgent, first.arrival);
            leaves_room(counted, first.amount, free).then_some((rank, party, account))
        });
        let (_, party, account) = ranked.min_by_key(|(rank, ..)| *rank)?;
        let waiter = account.waiting.pop_front()?;
        account.held += waiter.amount;
        self.used += waiter.amount;
        Some((party.clone(), waiter))
    }
}

impl Share {
    /// Corrects an estimate. It does not wait, so a larger amount may overdraw the capacity.
    pub fn resize(&mut self, amount: usize) {
        let before = std::mem::replace(&mut self.amount, amount);
        self.shares.change(|state| {
            let account = state.accounts.entry(self.party.clone()).or_default();
            account.held = account.held - before + amount;
            state.used = state.used - before + amount;
        });
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.resize(0);
    }
}

/// A share of a rate. It is given back a second after it is dropped, so Discord never sees too many
/// requests in one second, whatever the network's delays.
pub struct Cooling(pub Option<Share>);

/// Allows for a coarse clock at the other end.
pub const MARGIN: Duration = Duration::from_millis(10);

impl Drop for Cooling {
    fn drop(&mut self) {
        let share = self.0.take();
        tokio::spawn(async move {
            tokio::time::sleep(Duration::from_secs(1) + MARGIN).await;
            drop(share);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take_all(shares: &Shares, guild: &str) -> Vec<Share> {
        std::iter::from_fn(|| shares.try_take(&Party::of(guild), 1)).collect()
    }

    #[test]
    fn one_guild_may_use_all_and_what_it_frees_goes_to_another_first() {
        let shares = Shares::new(10);
        let mut held = take_all(&shares, "busy");
        assert_eq!(held.len(), 10);
        let mut backlog = shares.ask(&Party::of("busy"), 1);
        let mut other = shares.ask(&Party::of("other"), 1);
        let mut urgent = shares.ask(&Party { urgent: true, ..Party::of("third") }, 1);
        for next in [&mut urgent, &mut other, &mut backlog] {
            assert!(next.try_recv().is_err());
            held.remove(0);
            held.push(next.try_recv().unwrap());
        }
    }

    #[test]
    fn what_is_kept_for_long_leaves_room_for_each_newcomer() {
        let shares = Shares::keeping_room(48);
        let held = ["a", "b", "c"].map(|guild| take_all(&shares, guild));
        assert_eq!(held.each_ref().map(Vec::len), [24, 12, 6]);
        drop(held);
        assert!(locked(&shares.0).accounts.is_empty());
    }

    #[test]
    fn a_wish_that_is_given_up_or_is_too_large_blocks_nothing() {
        let (shares, party) = (Shares::keeping_room(10), Party::of("a"));
        let mut all = shares.try_take(&party, 99).unwrap();
        drop(shares.ask(&party, 10));
        all.resize(1);
        assert!(shares.try_take(&party, 1).is_some());
    }
}
