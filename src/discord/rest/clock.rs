//! Estimates the time on Discord's clock. The host's own may be off by any amount, and may jump.

use std::sync::Mutex;
use std::time::Instant;

use crate::discord::locked;
use crate::store::Millis;

const EPOCH: Millis = 1_420_070_400_000;
/// How far off the estimate may be.
pub const MAX_ERROR: Millis = 3000;
/// The host's clock is assumed to gain at most one part in this many.
const DRIFT: u32 = 10_000;

/// When Discord made this id, by its own clock.
pub fn created_at(id: u64) -> Millis {
    (id >> 22) as Millis + EPOCH
}

/// The lowest id that Discord can make at that time.
pub fn first_id(at: Millis) -> u64 {
    ((at - EPOCH).max(0) as u64) << 22
}

/// Holds Discord's time at some instant. Every id and date was made before it arrived, so the one
/// that arrived fastest gives the best estimate.
#[derive(Debug, Default)]
pub struct DiscordClock(Mutex<Option<(Instant, Millis)>>);

impl DiscordClock {
    /// Discord's time now, or a little before.
    pub fn now(&self) -> Millis {
        locked(&self.0).map_or_else(
            || chrono::Utc::now().timestamp_millis(),
            |known| advanced(known, Instant::now()),
        )
    }

    /// How long ago the id that has just arrived was made.
    pub fn age(&self, id: u64) -> Millis {
        self.observe(created_at(id), Millis::MAX, Instant::now()) - created_at(id)
    }

    /// Corrects the estimate from an answer's `Date` header, which is in whole seconds.
    pub fn observe_date(&self, date: Millis, sent: Instant) {
        self.observe(date, date + 2000 + sent.elapsed().as_millis() as Millis, Instant::now());
    }

    /// Corrects the estimate, given bounds on Discord's time at `now`, and returns it.
    fn observe(&self, earliest: Millis, latest: Millis, now: Instant) -> Millis {
        let mut known = locked(&self.0);
        match known.map(|known| advanced(known, now)) {
            Some(estimate) if (earliest..=latest).contains(&estimate) => estimate,
            _ => known.insert((now, earliest)).1,
        }
    }
}

fn advanced((then, time): (Instant, Millis), now: Instant) -> Millis {
    let passed = now.duration_since(then);
    time + (passed - passed / DRIFT).as_millis() as Millis
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_delayed_event_keeps_its_age_whatever_the_hosts_clock_says() {
        let (clock, start) = (DiscordClock::default(), Instant::now());
        let discord = EPOCH + 5_000_000;
        clock.observe(discord, Millis::MAX, start);
        let made = discord + 2000;
        assert_eq!(clock.observe(made, Millis::MAX, start + Duration::from_secs(10)) - made, 7999);
        assert_eq!(created_at(first_id(made)), made);
    }

    #[test]
    fn a_date_corrects_an_estimate_that_ran_ahead() {
        let (clock, now) = (DiscordClock::default(), Instant::now());
        clock.observe(EPOCH + 900_000, Millis::MAX, now);
        assert_eq!(clock.observe(EPOCH + 1000, EPOCH + 3000, now), EPOCH + 1000);
    }
}
